//! Percentiles, for summing up latencies.

use greenroom_mind::trace::Latency;

/// The value below which `share` (0 to 1) of the samples lie, interpolated between two neighbours.
/// 0 when there are none. Sorts the samples.
pub fn percentile(samples: &mut [f64], share: f64) -> f64 {
    let Some(last) = samples.len().checked_sub(1) else { return 0.0 };
    samples.sort_unstable_by(f64::total_cmp);
    let rank = last as f64 * share.clamp(0.0, 1.0);
    let low = samples[rank.floor() as usize];
    let high = samples[rank.ceil() as usize];
    low + (high - low) * rank.fract()
}

/// Sums up latencies that are given in microseconds. Sorts them.
pub fn latency(micros: &mut [f64]) -> Latency {
    let mut latency = Latency::default();
    latency.count = micros.len() as u64;
    latency.p50_ms = percentile(micros, 0.5).round() / 1e3;
    latency.p95_ms = percentile(micros, 0.95).round() / 1e3;
    latency
}

#[cfg(test)]
mod tests {
    #[test]
    fn percentiles_interpolate_between_neighbours() {
        let latency = super::latency(&mut [4000.0, 1000.0, 3000.0, 2000.0]);
        assert_eq!((latency.count, latency.p50_ms, latency.p95_ms), (4, 2.5, 3.85));
        assert_eq!(super::percentile(&mut [], 0.5), 0.0);
    }
}
