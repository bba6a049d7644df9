//! Words on their way from node to node.

use belfry_scene::NodeId;

use crate::hash::Unhashed;

/// Who hears which word. Between steps, both lists are sorted.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Mail {
    /// On this step.
    arrived: Unhashed<Vec<(NodeId, String)>>,
    /// On the next.
    sent: Vec<(NodeId, String)>,
}

impl Mail {
    pub fn begin_step(&mut self) {
        self.arrived.clear();
        std::mem::swap(&mut *self.arrived, &mut self.sent);
    }

    /// Puts off until the next step the words that have come to these nodes.
    pub fn hold(&mut self, is_held: impl Fn(NodeId) -> bool) {
        self.sent.extend(self.arrived.extract_if(.., |(to, _)| is_held(*to)));
    }

    pub fn end_step(&mut self) {
        self.sent.sort_unstable();
        self.sent.dedup();
    }

    pub fn send(&mut self, to: NodeId, word: &str) {
        self.sent.push((to, word.to_owned()));
    }

    pub fn has_arrived(&self, id: NodeId, word: &str) -> bool {
        self.arrived.binary_search_by(|(to, sent)| (*to, sent.as_str()).cmp(&(id, word))).is_ok()
    }

    /// The nodes that hear anything on this step, in order of id.
    pub fn listeners(&self) -> Vec<NodeId> {
        self.arrived.chunk_by(|a, b| a.0 == b.0).map(|words| words[0].0).collect()
    }

    pub fn bytes(&self) -> usize {
        let all = self.arrived.iter().chain(&self.sent);
        all.map(|letter| size_of_val(letter) + letter.1.len()).sum()
    }
}
