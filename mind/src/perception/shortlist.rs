//! Chooses the new targets that get a sight ray in one look: the most interesting, and one more at random.

use super::settings::MAX_RAYS;
use super::suspicion::Interest;
use greenroom_world::Body;

/// A target after its rank, which is its interest and then a number that breaks ties. Lower ranks come first.
type Candidate<'a> = ((Interest, u32), Option<&'a Body>);

/// Ties are shuffled anew for each look. So nobody behind a wall, however interesting, can keep one in plain sight from being
/// tried.
pub(super) struct Shortlist<'a> {
    /// The most interesting so far, in order. The place at `rays - 1` is left for the random one.
    ranked: [Candidate<'a>; MAX_RAYS],
    random_person: Candidate<'a>,
    random_prop: Candidate<'a>,
    rays: usize,
    draw: u32,
}

impl<'a> Shortlist<'a> {
    /// `draw` is the look's random number.
    pub fn new(rays: usize, draw: u32) -> Self {
        let nobody = ((Interest::Friend, u32::MAX), None);
        Self {
            ranked: [((Interest::Friend, 0), None); MAX_RAYS],
            random_person: nobody,
            random_prop: nobody,
            rays,
            draw,
        }
    }

    #[inline]
    pub fn offer(&mut self, body: &'a Body, interest: Interest) {
        // An insertion sort, which leaves the candidate that didn't fit in `entry`.
        let tie_break = (body.id.index() as u32 ^ self.draw).wrapping_mul(0x9E37_79B9);
        let mut entry = ((interest, tie_break), Some(body));
        for place in &mut self.ranked[..self.rays - 1] {
            if entry.0 < place.0 {
                std::mem::swap(place, &mut entry);
            }
        }
        let ((interest, tie_break), left_over) = entry;
        let pick = if interest == Interest::Prop { &mut self.random_prop } else { &mut self.random_person };
        if left_over.is_some() && tie_break <= pick.0.1 {
            *pick = entry;
        }
    }

    /// The random one is a person, but for one look in four when no prop is among the others.
    pub fn finish(mut self) -> [Option<(&'a Body, Interest)>; MAX_RAYS] {
        let is_turn_of_props =
            self.draw >> 30 == 0 && self.ranked.iter().all(|((interest, _), _)| *interest != Interest::Prop);
        let takes_prop = self.random_prop.1.is_some() && (is_turn_of_props || self.random_person.1.is_none());
        self.ranked[self.rays - 1] = if takes_prop { self.random_prop } else { self.random_person };
        self.ranked.map(|((interest, _), body)| Some((body?, interest)))
    }
}
