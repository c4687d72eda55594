//! Snapshots made by hand, slot by slot, with none of the crate's own writing code.

use greenroom_dialogue::{Database, Manifest, Result};

#[derive(Clone)]
pub enum Wire {
    Int(i32),
    Text(String),
    Ints(Vec<i32>),
    List(Vec<Wire>),
    /// A list whose items all point at one copy.
    Shared(Box<Wire>, usize),
    Table(Vec<(u16, Wire)>),
}
use Wire::{Int, Ints, List, Shared, Table, Text};

impl Wire {
    pub fn bytes(&self) -> Vec<u8> {
        let mut out = b"\0\0\0\0GSP3".to_vec();
        self.link(0, &mut out);
        out
    }

    /// Follows slots and list positions.
    pub fn at(&mut self, path: &[u16]) -> &mut Self {
        path.iter().fold(self, |wire, &step| match wire {
            List(items) => &mut items[usize::from(step)],
            Table(fields) => {
                let at = fields.iter().position(|(slot, _)| *slot == step).unwrap_or(fields.len());
                fields.extend((at == fields.len()).then_some((step, Int(0))));
                &mut fields[at].1
            }
            _ => panic!("nothing lies in that"),
        })
    }

    fn link(&self, from: usize, out: &mut Vec<u8>) -> usize {
        let start = self.write(out);
        point(from, start, out);
        start
    }

    /// A byte-sized field is the low byte of its four.
    fn write(&self, out: &mut Vec<u8>) -> usize {
        let mut start = out.len();
        let mut words = |words: &mut dyn Iterator<Item = i32>| out.extend(words.flat_map(i32::to_le_bytes));
        match self {
            Int(_) => panic!("a number lies in its table"),
            Ints(items) => words(&mut [items.len() as i32].into_iter().chain(items.iter().copied())),
            Text(text) => {
                words(&mut [text.len() as i32].into_iter());
                out.extend(text.bytes().chain([0; 4].into_iter().skip(text.len() % 4)));
            }
            List(items) => {
                words(&mut std::iter::repeat_n(items.len() as i32, items.len() + 1));
                items.iter().zip(1..).for_each(|(item, at)| _ = item.link(start + 4 * at, out));
            }
            Shared(item, count) => {
                words(&mut std::iter::repeat_n(*count as i32, count + 1));
                let target = item.write(out);
                (1..=*count).for_each(|at| point(start + 4 * at, target, out));
            }
            Table(fields) => {
                let mut vtable = [0_u16; 18];
                (vtable[0], vtable[1]) = (36, 4 + 4 * fields.len() as u16);
                fields.iter().zip(1..).for_each(|((slot, _), at)| vtable[usize::from(slot + 2)] = 4 * at);
                out.extend(vtable.into_iter().flat_map(u16::to_le_bytes));
                start = out.len();
                let inline = fields.iter().map(|(_, field)| if let Int(number) = field { *number } else { 0 });
                out.extend([36].into_iter().chain(inline).flat_map(i32::to_le_bytes));
                for ((_, field), at) in fields.iter().zip(1..).filter(|((_, it), _)| !matches!(it, Int(_))) {
                    field.link(start + 4 * at, out);
                }
            }
        }
        start
    }
}

fn point(from: usize, to: usize, out: &mut [u8]) {
    out[from..from + 4].copy_from_slice(&((to - from) as u32).to_le_bytes());
}

pub fn words(text: &str) -> Wire {
    Text(text.to_owned())
}

/// From `(plural, gender, words)`, in the wire's numbers.
pub fn text(id: i32, variants: &[(i32, i32, &str)]) -> Wire {
    let variant =
        |&(plural, gender, text): &(i32, i32, &str)| Table(vec![(0, Int(plural)), (1, Int(gender)), (2, words(text))]);
    Table(vec![(0, Int(id)), (2, Int(-1)), (4, Int(1)), (5, List(variants.iter().map(variant).collect()))])
}

/// Slots of the root table, and of a node.
pub const NODES: u16 = 5;
pub const EDGES: u16 = 6;
pub const TEXTS: u16 = 10;
pub const KIND: u16 = 2;
pub const ACTOR: u16 = 3;
pub const LABEL: u16 = 5;
pub const HAS_CONDITION: u16 = 6;
pub const HAS_ACTION: u16 = 7;
pub const PREVENTS_RESPONSE: u16 = 8;

/// Conversation 1, whose node 0 is the root. Node `n` has that id, is said by actor 0, and has "n" for its line and its label.
/// Actor 0 is feminine, and actor 1 dynamic. Edges are `(from, to, priority)`.
pub fn graph(nodes: i32, edges: &[(i32, i32, i32)]) -> Wire {
    let node = |n: i32| {
        let outgoing = edges.iter().zip(0..).filter(|(edge, _)| edge.0 == n).map(|(_, at)| at).collect();
        Table(vec![(0, Int(n)), (KIND, Int(n.min(1))), (4, Int(n)), (LABEL, Int(n)), (13, Ints(outgoing))])
    };
    let edge = |(&(from, to, priority), id): (&(i32, i32, i32), i32)| {
        Table(vec![(0, Int(id)), (2, Int(from)), (3, Int(to)), (4, Int(priority))])
    };
    let actor = |id, gender| Table(vec![(0, Int(id)), (1, words("someone")), (3, Int(gender)), (4, Int(-1))]);
    Table(vec![
        (1, words("en")),
        (4, List(vec![Table(vec![(0, Int(1)), (1, words("test")), (7, Ints((0..nodes).collect()))])])),
        (NODES, List((0..nodes).map(node).collect())),
        (EDGES, List(edges.iter().zip(0..).map(edge).collect())),
        (7, List(vec![actor(0, 2), actor(1, 4)])),
        (TEXTS, List((0..nodes).map(|n| text(n, &[(5, 0, &n.to_string())])).collect())),
    ])
}

pub fn manifest(locales: &[&str]) -> String {
    let locales: Vec<_> =
        locales.iter().zip(1..).map(|(name, id)| serde_json::json!({ "id": id, "name": name })).collect();
    serde_json::json!({ "locales": locales, "primaryLocale": 0 }).to_string()
}

pub fn open(bytes: &[u8]) -> Result<Database> {
    Manifest::from_files([("manifest.json", manifest(&["en"]).as_bytes()), ("locales/en.gsb", bytes)])?.database("en")
}

pub fn load(snapshot: &Wire) -> Database {
    open(&snapshot.bytes()).unwrap()
}
