//! Deciding which value each comment belongs to.
//!
//! A comment that ends a line belongs to what that line last began or ended. Any other belongs to
//! the value under it or, if a closing bracket comes first, to the end of that block.

use std::{iter::Peekable, ops::Range, vec::IntoIter};

use super::{
    Placement, padding,
    parse::{Child, Token},
};

pub(super) struct Attached {
    /// The [`Child::first`] of its value.
    pub owner: usize,
    pub placement: Placement,
    pub span: Range<usize>,
}

/// In order of their owners, and without the padding.
pub(super) fn attach(text: &str, tokens: &[Token], comments: Vec<Range<usize>>) -> Vec<Attached> {
    let mut walk =
        Walk { text, tokens, comments: comments.into_iter().peekable(), attached: Vec::new() };
    let root = tokens[0].span();
    walk.gap(0..root.start, None, (0, Placement::Above));
    walk.block(Child::ROOT, 0);
    walk.gap(root.end..text.len(), Some((0, Placement::After)), (0, Placement::Below));
    walk.attached.sort_by_key(|comment| comment.owner);
    walk.attached
}

type Anchor = (usize, Placement);

struct Walk<'a> {
    text: &'a str,
    tokens: &'a [Token],
    comments: Peekable<IntoIter<Range<usize>>>,
    attached: Vec<Attached>,
}

impl Walk<'_> {
    fn has_comment_before(&mut self, offset: usize) -> bool {
        self.comments.peek().is_some_and(|next| next.start < offset)
    }

    fn block(&mut self, block: Child, depth: usize) {
        let (tokens, first_new) = (self.tokens, self.attached.len());
        let span = tokens[block.value].span();
        let (mut from, mut previous) = (span.start, (block.first, Placement::Opening));
        let mut own_lines = Vec::new();
        for child in block.children(tokens) {
            if !self.has_comment_before(span.end) {
                break;
            }
            let (first, value) = (tokens[child.first].span(), tokens[child.value].span());
            let above = (child.first, Placement::Above);
            own_lines.extend(self.gap(from..first.start, Some(previous), above));
            if child.first != child.value {
                // A key is kept as text, with any comments that are inside it.
                while self.comments.next_if(|next| next.start < first.end).is_some() {}
                self.gap(first.end..value.start, None, above);
            }
            if self.has_comment_before(value.end) {
                self.block(child, depth + 1);
            }
            (from, previous) = (value.end, (child.first, Placement::After));
        }
        own_lines.extend(self.gap(from..span.end, Some(previous), (block.first, Placement::End)));

        let key = &self.text[tokens[block.first].span()];
        let line = |index: &usize| self.text[self.attached[*index].span.clone()].trim_end();
        let is_padding = padding::find(key, depth, &Vec::from_iter(own_lines.iter().map(line)));
        let dropped = own_lines.iter().zip(is_padding).filter(|(_, is_padding)| *is_padding);
        let mut dropped = dropped.map(|(index, _)| *index).peekable();
        let new = (first_new..).zip(self.attached.split_off(first_new));
        let kept = new.filter(|(index, _)| dropped.next_if_eq(index).is_none());
        self.attached.extend(kept.map(|(_, comment)| comment));
    }

    /// Attaches the comments between two values. Returns the places of those that went to `next`.
    fn gap(&mut self, gap: Range<usize>, previous: Option<Anchor>, next: Anchor) -> Vec<usize> {
        let mut to_next = Vec::new();
        if !self.has_comment_before(gap.end) {
            return to_next;
        }
        let line_end = self.text[gap.clone()].find('\n').map(|at| gap.start + at);
        // With no line break, `(a: 1, /* note */ b: 2)` is about `b`.
        let ends_line = |comment: &Range<usize>| {
            line_end.map_or(next.1 != Placement::Above, |end| comment.start < end)
        };
        while let Some(span) = self.comments.next_if(|comment| comment.start < gap.end) {
            let trailing = previous.filter(|_| ends_line(&span));
            to_next.extend(trailing.is_none().then_some(self.attached.len()));
            let (owner, placement) = trailing.unwrap_or(next);
            self.attached.push(Attached { owner, placement, span });
        }
        to_next
    }
}
