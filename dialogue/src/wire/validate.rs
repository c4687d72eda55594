//! Validating a snapshot when it is loaded, so that no later read can fail.
//!
//! planus checks a field only when it is read. So this reads every field once, and also checks every index.

use super::generated::{
    ActorRef, ConversationRef, EdgeRef, LocalizationRef, NodeRef, PropertyRef, PropertyValueRef, SnapshotRef,
    StringArrayRef,
};
use super::layout::{IDENTIFIER, NO_INDEX};
use crate::error::Problem;
use planus::{ReadAsRoot, Vector, VectorRead};

/// A vector field, as the generated code returns it.
type VectorField<'a, T> = planus::Result<Option<Vector<'a, T>>>;
/// A vector field of tables or strings, each of which may fail to be read.
type TablesField<'a, T> = VectorField<'a, planus::Result<T>>;
type Checked<T = ()> = Result<T, Damage>;

/// Tables can share their strings and vectors, so a small file could take for ever to read. Reading may cover this many
/// times a file's size, on top of `BASE_BUDGET` bytes.
const MAX_SHARING: usize = 16;
const BASE_BUDGET: usize = 1 << 20;
/// The bytes that reading an index and a table count for, apart from the table's own strings and vectors.
const INDEX_COST: usize = 4;
const TABLE_COST: usize = 8;

/// Says what is wrong with a snapshot, and where in it.
struct Damage(String);

impl From<planus::Error> for Damage {
    fn from(error: planus::Error) -> Self {
        Self(format!("its `{}` can't be read ({})", error.source_location.method, error.error_kind))
    }
}

struct Validator {
    /// How many more bytes may be read.
    budget: usize,
    conversation_count: usize,
    node_count: usize,
    edge_count: usize,
    actor_count: usize,
    text_count: usize,
    template_count: usize,
}

/// Returns the root of the snapshot in `bytes`, if all of it can be read. `file` is only for the error.
pub(crate) fn validate<'a>(file: &str, bytes: &'a [u8]) -> Result<SnapshotRef<'a>, Problem> {
    let problem = |message: &str, help: Option<&str>| {
        Problem::in_file(file, message.to_owned()).with_help(help.map(str::to_owned))
    };
    match bytes.get(4..8) {
        Some(identifier) if identifier == IDENTIFIER => read_all(bytes).map_err(|Damage(cause)| {
            problem(&format!("the snapshot is cut off or damaged: {cause}"), Some("export or copy it again"))
        }),
        Some(b"GSPT") => {
            let message = "it is a GameScript V2 snapshot, and only V3 can be read";
            Err(problem(message, Some("export again with GameScript 3")))
        }
        _ if bytes.starts_with(b"version https://git-lfs") => {
            Err(problem("it is only a Git LFS pointer", Some("run `git lfs pull`")))
        }
        _ => Err(problem("it is no GameScript snapshot: bytes 4 to 7 should be `GSP3`", None)),
    }
}

fn read_all(bytes: &[u8]) -> Checked<SnapshotRef<'_>> {
    let root = SnapshotRef::read_as_root(bytes)?;
    root.locale_id()?;
    let locale_name = root.locale_name()?;
    let mut validator = Validator {
        budget: bytes.len().saturating_mul(MAX_SHARING) + BASE_BUDGET,
        conversation_count: length(root.conversations())?,
        node_count: length(root.nodes())?,
        edge_count: length(root.edges())?,
        actor_count: length(root.actors())?,
        text_count: length(root.localizations())?,
        template_count: length(root.property_templates())?,
    };
    validator.spend(locale_name.map_or(0, str::len))?;
    validator.snapshot(root)?;
    Ok(root)
}

impl Validator {
    fn snapshot(&mut self, root: SnapshotRef) -> Checked {
        let tag_counts = self.tag_categories(
            "conversation_tag_values",
            root.conversation_tag_names(),
            root.conversation_tag_values(),
        )?;
        self.each("conversations", root.conversations(), |this, _, table| this.conversation(table, &tag_counts))?;

        let mut edge_sources = Vec::new();
        self.each("edges", root.edges(), |this, _, edge| {
            edge_sources.push(this.edge(edge)?);
            Ok(())
        })?;
        self.each("nodes", root.nodes(), |this, index, node| this.node(index, node, &edge_sources))?;
        self.each("actors", root.actors(), |this, _, actor| this.actor(actor))?;

        let tag_counts = self.tag_categories(
            "localization_tag_values",
            root.localization_tag_names(),
            root.localization_tag_values(),
        )?;
        self.each("localizations", root.localizations(), |this, _, text| this.localization(text, &tag_counts))?;
        self.each("property_templates", root.property_templates(), |this, _, template| {
            template.id()?;
            template.type_()?;
            this.string(template.name())
        })
    }

    /// Returns how many tags each category has.
    fn tag_categories(
        &mut self,
        field: &str,
        names: TablesField<&str>,
        tag_lists: TablesField<StringArrayRef>,
    ) -> Checked<Vec<usize>> {
        let mut counts = vec![0; length(names)?];
        self.each("tag names", names, |this, _, name| this.spend(name.len()))?;
        self.each(field, tag_lists, |this, category, tags| {
            let tag_count = length(tags.values())?;
            if let Some(count) = counts.get_mut(category) {
                *count = tag_count;
            }
            this.each("values", tags.values(), |this, _, tag| this.spend(tag.len()))
        })?;
        Ok(counts)
    }

    fn conversation(&mut self, conversation: ConversationRef, tag_counts: &[usize]) -> Checked {
        conversation.id()?;
        conversation.is_layout_auto()?;
        conversation.is_layout_vertical()?;
        self.string(conversation.name())?;
        self.string(conversation.notes())?;
        self.tags(conversation.tag_indices(), tag_counts)?;
        self.properties(conversation.properties())?;
        self.indices("node_indices", conversation.node_indices(), self.node_count)?;
        self.indices("edge_indices", conversation.edge_indices(), self.edge_count)?;
        optional_index("root_node_idx", conversation.root_node_idx()?, self.node_count)
    }

    /// Returns the index of the node that the edge starts at.
    fn edge(&mut self, edge: EdgeRef) -> Checked<usize> {
        edge.id()?;
        edge.priority()?;
        edge.type_()?;
        required_index("conversation_idx", edge.conversation_idx()?, self.conversation_count)?;
        required_index("target_idx", edge.target_idx()?, self.node_count)?;
        required_index("source_idx", edge.source_idx()?, self.node_count)
    }

    fn node(&mut self, index: usize, node: NodeRef, edge_sources: &[usize]) -> Checked {
        node.id()?;
        node.type_()?;
        node.has_condition()?;
        node.has_action()?;
        node.is_prevent_response()?;
        node.position_x()?;
        node.position_y()?;
        required_index("conversation_idx", node.conversation_idx()?, self.conversation_count)?;
        // The exporter writes 0 for a node with no speaker, even when there is no actor at all.
        optional_index("actor_idx", node.actor_idx()?, self.actor_count.max(1))?;
        optional_index("voice_text_idx", node.voice_text_idx()?, self.text_count)?;
        optional_index("ui_response_text_idx", node.ui_response_text_idx()?, self.text_count)?;
        self.string(node.notes())?;
        self.properties(node.properties())?;
        self.indices("incoming_edge_indices", node.incoming_edge_indices(), self.edge_count)?;
        self.indices("outgoing_edge_indices", node.outgoing_edge_indices(), self.edge_count)?;
        for edge in node.outgoing_edge_indices()?.into_iter().flatten() {
            if edge_sources[edge as usize] != index {
                return Err(Damage(format!("its outgoing edge {edge} starts at another node")));
            }
        }
        Ok(())
    }

    fn actor(&mut self, actor: ActorRef) -> Checked {
        actor.id()?;
        actor.grammatical_gender()?;
        self.string(actor.name())?;
        self.string(actor.color())?;
        optional_index("localized_name_idx", actor.localized_name_idx()?, self.text_count)
    }

    fn localization(&mut self, text: LocalizationRef, tag_counts: &[usize]) -> Checked {
        text.id()?;
        text.subject_gender()?;
        text.is_templated()?;
        self.string(text.name())?;
        self.tags(text.tag_indices(), tag_counts)?;
        optional_index("subject_actor_idx", text.subject_actor_idx()?, self.actor_count)?;
        self.each("variants", text.variants(), |this, _, variant| {
            variant.plural()?;
            variant.gender()?;
            this.string(variant.text())
        })
    }

    fn properties(&mut self, properties: TablesField<PropertyRef>) -> Checked {
        self.each("properties", properties, |this, _, property| {
            optional_index("template_idx", property.template_idx()?, this.template_count)?;
            match property.value()? {
                Some(PropertyValueRef::StringVal(text)) => this.spend(text.len())?,
                Some(PropertyValueRef::IntVal(integer)) => _ = integer.value()?,
                Some(PropertyValueRef::DecimalVal(decimal)) => _ = decimal.value()?,
                Some(PropertyValueRef::BoolVal(flag)) => _ = flag.value()?,
                None => {}
            }
            Ok(())
        })
    }

    /// Checks a list that has one tag for each category, given how many tags each category has.
    fn tags(&mut self, tags: VectorField<i32>, tag_counts: &[usize]) -> Checked {
        self.spend(INDEX_COST * length(tags)?)?;
        for (category, tag) in tags?.into_iter().flatten().enumerate() {
            optional_index("tag_indices", tag, tag_counts.get(category).copied().unwrap_or(0))?;
        }
        Ok(())
    }

    /// Checks a list of indices into a vector of `count` items.
    fn indices(&mut self, field: &str, indices: VectorField<i32>, count: usize) -> Checked {
        self.spend(INDEX_COST * length(indices)?)?;
        for index in indices?.into_iter().flatten() {
            required_index(field, index, count)?;
        }
        Ok(())
    }

    /// Runs `check` on each table of a vector, with its index. An error is told which table it is in.
    fn each<'a, T>(
        &mut self,
        field: &str,
        tables: TablesField<'a, T>,
        mut check: impl FnMut(&mut Self, usize, T) -> Checked,
    ) -> Checked
    where
        planus::Result<T>: VectorRead<'a>,
    {
        self.spend(TABLE_COST * length(tables)?)?;
        for (index, table) in tables?.into_iter().flatten().enumerate() {
            let checked = table.map_err(Damage::from).and_then(|table| check(self, index, table));
            checked.map_err(|Damage(cause)| Damage(format!("in {field}[{index}], {cause}")))?;
        }
        Ok(())
    }

    fn string(&mut self, text: planus::Result<Option<&str>>) -> Checked {
        self.spend(text?.map_or(0, str::len))
    }

    /// Counts `bytes` against the budget.
    fn spend(&mut self, bytes: usize) -> Checked {
        let overspent =
            || Damage(format!("its parts are shared so much that it unfolds to over {MAX_SHARING} times its size"));
        self.budget = self.budget.checked_sub(bytes).ok_or_else(overspent)?;
        Ok(())
    }
}

fn length<T>(vector: VectorField<T>) -> Checked<usize> {
    Ok(vector?.map_or(0, |vector| vector.len()))
}

fn required_index(field: &str, index: i32, count: usize) -> Checked<usize> {
    let in_range = usize::try_from(index).ok().filter(|&index| index < count);
    in_range.ok_or_else(|| Damage(format!("`{field}` is {index}, which is out of range: there are {count}")))
}

fn optional_index(field: &str, index: i32, count: usize) -> Checked {
    if index != NO_INDEX {
        required_index(field, index, count)?;
    }
    Ok(())
}
