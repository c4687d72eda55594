use serde::Deserialize;

/// Shapes a number from 0 to 1 into another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Curve {
    #[default]
    Linear,
    Square,
    /// 0 below the middle and 1 from there on.
    Step,
    /// An S that is steepest in the middle.
    Logistic,
}

impl Curve {
    pub fn at(self, x: f32) -> f32 {
        match self {
            Self::Linear => x,
            Self::Square => x * x,
            Self::Step => f32::from(u8::from(x >= 0.5)),
            Self::Logistic => {
                let s = |x: f32| 1.0 / (1.0 + libm::expf(5.0 - 10.0 * x));
                (s(x) - s(0.0)) / (s(1.0) - s(0.0))
            }
        }
    }
}
