//! Reads every field of a snapshot once, and checks every index. planus itself checks only what is read, when it is.

use super::{
    ActorRef, ConversationRef, EdgeRef, IDENTIFIER, LocalizationRef, NodeRef, PropertyRef, PropertyValueRef,
    SnapshotRef, StringArrayRef,
};
use crate::Problem;
use planus::{ReadAsRoot, Vector, VectorRead};

type Field<'a, T> = planus::Result<Option<Vector<'a, T>>>;
type Tables<'a, T> = Field<'a, planus::Result<T>>;
type Checked<T = ()> = Result<T, Fault>;

/// Tables can share their strings and vectors, so a small file could take for ever to read. Reading may cover this many
/// times a file's size, on top of `ALLOWANCE` bytes.
const MAX_SHARING: usize = 16;
const ALLOWANCE: usize = 1 << 20;

struct Fault(String);

impl From<planus::Error> for Fault {
    fn from(error: planus::Error) -> Self {
        Self(format!("its `{}` can't be read ({})", error.source_location.method, error.error_kind))
    }
}

#[derive(Default)]
struct Validator {
    /// How many more bytes may be read.
    budget: usize,
    conversations: usize,
    nodes: usize,
    edges: usize,
    actors: usize,
    texts: usize,
    templates: usize,
}

pub(crate) fn validate<'a>(file: &str, bytes: &'a [u8]) -> Result<SnapshotRef<'a>, Problem> {
    match bytes.get(4..8) {
        Some(identifier) if identifier == IDENTIFIER => {}
        Some(b"GSPT") => {
            let problem = Problem::new(file, "it is a GameScript V2 snapshot, and only V3 can be read");
            return Err(problem.help("export again with GameScript 3"));
        }
        _ if bytes.starts_with(b"version https://git-lfs") => {
            return Err(Problem::new(file, "it is only a Git LFS pointer").help("run `git lfs pull`"));
        }
        _ => return Err(Problem::new(file, "it is no GameScript snapshot: bytes 4 to 7 should be `GSP3`")),
    }
    let mut validator =
        Validator { budget: bytes.len().saturating_mul(MAX_SHARING) + ALLOWANCE, ..Validator::default() };
    let checked =
        SnapshotRef::read_as_root(bytes).map_err(Fault::from).and_then(|it| validator.snapshot(it).map(|()| it));
    checked.map_err(|Fault(cause)| {
        Problem::new(file, format!("the snapshot is cut off or damaged: {cause}")).help("export or copy it again")
    })
}

impl Validator {
    fn snapshot(&mut self, it: SnapshotRef) -> Checked {
        it.locale_id()?;
        self.string(it.locale_name())?;
        (self.conversations, self.nodes) = (length(it.conversations())?, length(it.nodes())?);
        (self.edges, self.actors) = (length(it.edges())?, length(it.actors())?);
        (self.texts, self.templates) = (length(it.localizations())?, length(it.property_templates())?);

        let tags =
            self.categories("conversation_tag_values", it.conversation_tag_names(), it.conversation_tag_values())?;
        self.each("conversations", it.conversations(), |this, _, it| this.conversation(it, &tags))?;
        let mut sources = Vec::new();
        self.each("edges", it.edges(), |this, _, edge| this.edge(edge).map(|source| sources.push(source)))?;
        self.each("nodes", it.nodes(), |this, at, node| this.node(at, node, &sources))?;
        self.each("actors", it.actors(), |this, _, actor| this.actor(actor))?;
        let tags =
            self.categories("localization_tag_values", it.localization_tag_names(), it.localization_tag_values())?;
        self.each("localizations", it.localizations(), |this, _, text| this.text(text, &tags))?;
        self.each("property_templates", it.property_templates(), |this, _, template| {
            let _ = (template.id()?, template.type_()?);
            this.string(template.name())
        })
    }

    /// Returns how many values each category has.
    fn categories(&mut self, field: &str, names: Tables<&str>, values: Tables<StringArrayRef>) -> Checked<Vec<usize>> {
        let mut counts = vec![0; length(names)?];
        self.each("tag names", names, |this, _, name| this.spend(name.len()))?;
        self.each(field, values, |this, at, list| {
            *counts.get_mut(at).unwrap_or(&mut 0) = length(list.values())?;
            this.each("values", list.values(), |this, _, value| this.spend(value.len()))
        })?;
        Ok(counts)
    }

    fn conversation(&mut self, it: ConversationRef, tags: &[usize]) -> Checked {
        let _ = (it.id()?, it.is_layout_auto()?, it.is_layout_vertical()?);
        self.string(it.name()).and(self.string(it.notes()))?;
        self.tags(it.tag_indices(), tags).and(self.properties(it.properties()))?;
        self.indices("node_indices", it.node_indices(), self.nodes)?;
        self.indices("edge_indices", it.edge_indices(), self.edges)?;
        optional("root_node_idx", it.root_node_idx()?, self.nodes)
    }

    /// Returns its source.
    fn edge(&mut self, it: EdgeRef) -> Checked<usize> {
        let _ = (it.id()?, it.priority()?, it.type_()?);
        index("conversation_idx", it.conversation_idx()?, self.conversations)?;
        index("target_idx", it.target_idx()?, self.nodes)?;
        index("source_idx", it.source_idx()?, self.nodes)
    }

    fn node(&mut self, at: usize, it: NodeRef, sources: &[usize]) -> Checked {
        let _ = (it.id()?, it.type_()?, it.has_condition()?, it.has_action()?, it.is_prevent_response()?);
        let _ = (it.position_x()?, it.position_y()?);
        index("conversation_idx", it.conversation_idx()?, self.conversations)?;
        // The exporter writes 0 for nobody, even when there is no actor.
        optional("actor_idx", it.actor_idx()?, self.actors.max(1))?;
        optional("voice_text_idx", it.voice_text_idx()?, self.texts)?;
        optional("ui_response_text_idx", it.ui_response_text_idx()?, self.texts)?;
        self.string(it.notes()).and(self.properties(it.properties()))?;
        self.indices("incoming_edge_indices", it.incoming_edge_indices(), self.edges)?;
        self.indices("outgoing_edge_indices", it.outgoing_edge_indices(), self.edges)?;
        let stray = it.outgoing_edge_indices()?.into_iter().flatten().find(|&edge| sources[edge as usize] != at);
        stray.map_or(Ok(()), |edge| Err(Fault(format!("its outgoing edge {edge} starts at another node"))))
    }

    fn actor(&mut self, it: ActorRef) -> Checked {
        let _ = (it.id()?, it.grammatical_gender()?);
        self.string(it.name()).and(self.string(it.color()))?;
        optional("localized_name_idx", it.localized_name_idx()?, self.texts)
    }

    fn text(&mut self, it: LocalizationRef, tags: &[usize]) -> Checked {
        let _ = (it.id()?, it.subject_gender()?, it.is_templated()?);
        self.string(it.name()).and(self.tags(it.tag_indices(), tags))?;
        optional("subject_actor_idx", it.subject_actor_idx()?, self.actors)?;
        self.each("variants", it.variants(), |this, _, variant| {
            let _ = (variant.plural()?, variant.gender()?);
            this.string(variant.text())
        })
    }

    fn properties(&mut self, properties: Tables<PropertyRef>) -> Checked {
        self.each("properties", properties, |this, _, it| {
            optional("template_idx", it.template_idx()?, this.templates)?;
            match it.value()? {
                Some(PropertyValueRef::StringVal(text)) => this.spend(text.len())?,
                Some(PropertyValueRef::IntVal(it)) => _ = it.value()?,
                Some(PropertyValueRef::DecimalVal(it)) => _ = it.value()?,
                Some(PropertyValueRef::BoolVal(it)) => _ = it.value()?,
                None => {}
            }
            Ok(())
        })
    }

    fn tags(&mut self, tags: Field<i32>, counts: &[usize]) -> Checked {
        self.spend(4 * length(tags)?)?;
        let mut tags = tags?.into_iter().flatten().enumerate();
        tags.try_for_each(|(at, tag)| optional("tag_indices", tag, counts.get(at).copied().unwrap_or(0)))
    }

    fn indices(&mut self, field: &str, indices: Field<i32>, count: usize) -> Checked {
        self.spend(4 * length(indices)?)?;
        indices?.into_iter().flatten().try_for_each(|it| index(field, it, count).map(drop))
    }

    fn each<'a, T>(
        &mut self,
        field: &str,
        tables: Tables<'a, T>,
        mut check: impl FnMut(&mut Self, usize, T) -> Checked,
    ) -> Checked
    where
        planus::Result<T>: VectorRead<'a>,
    {
        self.spend(8 * length(tables)?)?;
        tables?.into_iter().flatten().enumerate().try_for_each(|(at, table)| {
            let checked = table.map_err(Fault::from).and_then(|table| check(self, at, table));
            checked.map_err(|Fault(cause)| Fault(format!("in {field}[{at}], {cause}")))
        })
    }

    fn string(&mut self, text: planus::Result<Option<&str>>) -> Checked {
        self.spend(text?.map_or(0, str::len))
    }

    fn spend(&mut self, bytes: usize) -> Checked {
        let overspent =
            || Fault(format!("its parts are shared so much that it unfolds to over {MAX_SHARING} times its size"));
        self.budget = self.budget.checked_sub(bytes).ok_or_else(overspent)?;
        Ok(())
    }
}

fn length<T>(vector: Field<T>) -> Checked<usize> {
    Ok(vector?.map_or(0, |vector| vector.len()))
}

fn index(field: &str, index: i32, count: usize) -> Checked<usize> {
    let in_range = usize::try_from(index).ok().filter(|&index| index < count);
    in_range.ok_or_else(|| Fault(format!("`{field}` is {index}, which is out of range: there are {count}")))
}

fn optional(field: &str, at: i32, count: usize) -> Checked {
    if at == -1 { Ok(()) } else { index(field, at, count).map(drop) }
}
