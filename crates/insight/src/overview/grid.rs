//! Gives each node a column and a row. The picture grows downwards, as the pane that holds it does.
//!
//! Each parent is a band of rows. Its members fill the left columns, with ties running to the right,
//! and the bands of the parents inside it follow. What they use and lives nowhere, such as a secret,
//! stands beside them, outside every frame.

use std::collections::BTreeSet;

use stackform_model::nesting::Nesting;
use stackform_yaml::{IndexMap, IndexSet};

use super::{EdgeKind, Overview};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Cell {
    pub column: usize,
    pub row: usize,
}

pub(super) struct Grid {
    pub cells: IndexMap<usize, Cell>,
    /// Each comes before those inside it.
    pub frames: Vec<Frame>,
}

pub(super) struct Frame {
    pub parent: usize,
    /// Its top left and bottom right.
    pub corners: [Cell; 2],
    /// How many frames deep its contents go.
    pub levels: i32,
    /// How many of those end on its last row.
    pub closing: i32,
}

struct Band {
    parent: usize,
    /// How many frames are round it.
    depth: usize,
    inside: Vec<usize>,
    beside: Vec<usize>,
}

/// Ties, but for those from the internet and those of deployment, by the node at either end.
#[derive(Default)]
struct Graph {
    onward: IndexMap<usize, Vec<usize>>,
    neighbours: IndexMap<usize, Vec<usize>>,
}

/// How many ties away from a parent's member something may be, and still stand beside it.
const REACH_BESIDE: usize = 2;

impl Grid {
    pub(super) fn of(overview: &Overview, columns: usize) -> Self {
        let graph = Graph::of(overview);
        let (bands, rest) = graph.bands(overview);
        let mut grid = Self { cells: IndexMap::default(), frames: Vec::new() };
        let mut row = 0;
        if let Some(internet) = overview.internet {
            grid.cells.insert(internet, Cell::default());
            row += 1;
        }
        for tree in bands.chunk_by(|_, next| next.depth > 0) {
            row = grid.place_tree(&graph, tree, columns, row);
        }
        grid.pack(&graph, [(&rest, columns), (&[], 0)], vec![row; columns]);
        let used: BTreeSet<usize> = grid.cells.values().map(|cell| cell.column).collect();
        let corners = grid.frames.iter_mut().flat_map(|frame| &mut frame.corners);
        for cell in grid.cells.values_mut().chain(corners) {
            cell.column = used.range(..=cell.column).count().saturating_sub(1);
        }
        grid
    }

    /// Places a parent's band and those inside it, from a row on. Returns the first free row.
    fn place_tree(&mut self, graph: &Graph, tree: &[Band], columns: usize, top: usize) -> usize {
        let depth = |band: &Band| graph.ranks(&band.beside).into_values().max().map(|it| it + 1);
        let depth = tree.iter().filter_map(depth).max().unwrap_or(0);
        // Nested frames leave a narrow picture no room beside them.
        let is_narrow = tree.len() > 1 && columns < 4;
        let beside = if is_narrow { 0 } else { depth.min(columns / 2).min(2) };
        let (first_frame, mut row) = (self.frames.len(), top);
        for band in tree {
            let first = Cell { column: 0, row };
            self.cells.insert(band.parent, first);
            let others = if is_narrow { &[][..] } else { &band.beside };
            let zones = [(&*band.inside, columns - beside), (others, beside)];
            // Nested frames would make a tall picture, so their members start beside the parent.
            let mut skyline = vec![row + usize::from(tree.len() == 1 || is_narrow); columns];
            skyline.iter_mut().take(1).for_each(|free| *free = row + 1);
            row = self.pack(graph, zones, skyline);
            let rows = band.inside.iter().filter_map(|node| Some(self.cells.get(node)?.row));
            let last = Cell { column: columns - beside - 1, row: rows.max().unwrap_or(first.row) };
            let (parent, corners) = (band.parent, [first, last]);
            self.frames.push(Frame { parent, corners, levels: 0, closing: 0 });
        }
        enclose(self.frames.get_mut(first_frame..).unwrap_or_default(), tree);
        let below: Vec<_> =
            tree.iter().filter(|_| is_narrow).flat_map(|band| &band.beside).copied().collect();
        self.pack(graph, [(&below, columns), (&[], 0)], vec![row; columns])
    }

    /// Places two sets of nodes side by side, each in its number of columns. `skyline` is each
    /// column's first free row. Returns the first row that is free in all.
    fn pack(
        &mut self,
        graph: &Graph,
        zones: [(&[usize], usize); 2],
        mut skyline: Vec<usize>,
    ) -> usize {
        let [(left, left_width), (right, right_width)] = zones;
        let (left_ranks, right_ranks) = (graph.ranks(left), graph.ranks(right));
        let top = skyline.iter().copied().min().unwrap_or(0);
        let mut waiting: IndexSet<usize> = left.iter().chain(right).copied().collect();
        let sources = left.iter().filter(|node| left_ranks.get(*node) == Some(&0));
        let mut clusters: Vec<_> = sources
            .chain(left)
            .chain(right)
            .map(|start| graph.walk(*start, &mut waiting))
            .collect();
        // What is tied to nothing comes last, and fills the gaps.
        clusters.sort_by_cached_key(|cluster| cluster.len() < 2);
        for cluster in clusters {
            let in_zone = |ranks: &IndexMap<usize, usize>, width: usize, first: usize| {
                let ranked =
                    || cluster.iter().filter_map(|(node, _)| Some((*node, *ranks.get(node)?)));
                let deepest = ranked().map(|(_, rank)| rank).max().unwrap_or(0);
                let last = deepest.min(width.saturating_sub(1));
                let squeezed = |rank: usize| first + (rank * last + deepest / 2) / deepest.max(1);
                ranked().map(|(node, rank)| (node, squeezed(rank))).collect::<Vec<_>>()
            };
            let mut columns = in_zone(&left_ranks, left_width, 0);
            columns.extend(in_zone(&right_ranks, right_width, left_width));
            let span = columns.iter().map(|(_, column)| column + 1).max().unwrap_or(1);
            let floor = |shift: usize| skyline.iter().skip(shift).take(span).copied().max();
            let shifts = (0..=left_width.saturating_sub(span)).step_by(span);
            let shift = shifts.min_by_key(|shift| floor(*shift)).unwrap_or(0);
            let (floor, columns) =
                (floor(shift).unwrap_or(top), IndexMap::<_, _>::from_iter(columns));
            for (node, reached_from) in cluster {
                let column = shift + columns.get(&node).copied().unwrap_or(0);
                let Some(free) = skyline.get_mut(column) else { continue };
                let level = self.cells.get(&reached_from).map_or(floor, |cell| cell.row);
                let row = level.max(*free);
                *free = row + 1;
                self.cells.insert(node, Cell { column, row });
            }
        }
        skyline.into_iter().max().unwrap_or(top)
    }
}

/// Stretches each frame of a tree round those inside it.
fn enclose(frames: &mut [Frame], tree: &[Band]) {
    // Those that are done, and whose parent is still to come.
    let mut inner = Vec::<(usize, &Frame)>::new();
    for (frame, band) in frames.iter_mut().zip(tree).rev() {
        while let Some((_, child)) = inner.pop_if(|(depth, _)| *depth > band.depth) {
            frame.levels = frame.levels.max(child.levels + 1);
            (frame.corners[1], frame.closing) = (child.corners[1], child.closing + 1);
        }
        inner.push((band.depth, frame));
    }
}

impl Graph {
    fn of(overview: &Overview) -> Self {
        let mut graph = Self::default();
        let edges = overview.edges.iter().filter(|edge| edge.kind != EdgeKind::Deployment);
        for edge in edges.filter(|edge| Some(edge.from) != overview.internet) {
            graph.onward.entry(edge.from).or_default().push(edge.to);
            graph.neighbours.entry(edge.from).or_default().push(edge.to);
            graph.neighbours.entry(edge.to).or_default().push(edge.from);
        }
        graph
    }

    fn around(&self, node: usize) -> &[usize] {
        self.neighbours.get(&node).map(Vec::as_slice).unwrap_or_default()
    }

    fn after(&self, node: usize) -> &[usize] {
        self.onward.get(&node).map(Vec::as_slice).unwrap_or_default()
    }

    /// The bands, and the nodes that belong to none.
    fn bands(&self, overview: &Overview) -> (Vec<Band>, Vec<usize>) {
        let parents = overview.nodes.iter().map(|node| node.parent).collect();
        let (mut bands, mut homeless) = (Vec::<Band>::new(), BTreeSet::new());
        for (node, depth) in (Nesting { parents, named: Vec::new() }).in_order() {
            if overview.nodes.get(node).is_some_and(|node| node.is_parent) {
                bands.push(Band { parent: node, depth, inside: Vec::new(), beside: Vec::new() });
            } else if let Some(band) = bands.last_mut().filter(|_| depth > 0) {
                band.inside.push(node);
            } else if Some(node) != overview.internet {
                homeless.insert(node);
            }
        }
        // The innermost take theirs first: a tie to a whole cluster says less than one to a pod.
        let mut by_depth: Vec<_> = bands.iter_mut().collect();
        by_depth.sort_by_cached_key(|band| std::cmp::Reverse(band.depth));
        for band in by_depth {
            let mut rim: Vec<usize> = band.inside.iter().copied().chain([band.parent]).collect();
            for _ in 0..REACH_BESIDE {
                let near = rim.iter().flat_map(|node| self.around(*node)).copied();
                rim = near.filter(|node| homeless.remove(node)).collect();
                band.beside.extend(&rim);
            }
        }
        (bands, homeless.into_iter().collect())
    }

    /// Numbers some nodes so that each tie among them leads to a higher number, cycles aside.
    fn ranks(&self, nodes: &[usize]) -> IndexMap<usize, usize> {
        let mut ranks: IndexMap<usize, usize> = nodes.iter().map(|node| (*node, 0)).collect();
        let mut unseen: IndexSet<usize> = nodes.iter().copied().collect();
        let mut finished = Vec::new();
        for start in nodes {
            let mut stack = Vec::from_iter(
                unseen.swap_remove(start).then(|| (*start, self.after(*start).iter())),
            );
            while let Some((node, onward)) = stack.last_mut() {
                match onward.find(|next| unseen.swap_remove(*next)) {
                    Some(next) => stack.push((*next, self.after(*next).iter())),
                    None => {
                        finished.push(*node);
                        stack.pop();
                    }
                }
            }
        }
        let order: IndexMap<usize, usize> = finished.iter().copied().zip(0..).collect();
        let forward = |node: usize| {
            let (order, own) = (&order, order.get(&node));
            self.after(node)
                .iter()
                .filter(move |next| order.get(*next).is_some_and(|at| Some(at) < own))
        };
        for node in finished.iter().rev() {
            let rank = ranks.get(node).copied().unwrap_or(0);
            for next in forward(*node) {
                ranks.entry(*next).and_modify(|theirs| *theirs = (*theirs).max(rank + 1));
            }
        }
        // Each moves up to what it uses, which shortens its lines.
        for node in &finished {
            if let Some(nearest) = forward(*node).filter_map(|next| ranks.get(next)).min().copied()
            {
                ranks.insert(*node, nearest.saturating_sub(1));
            }
        }
        ranks
    }

    /// Takes out of `waiting` all that is tied to a node, each with the node that it was reached
    /// from. What many share is left until last, so that it pulls nothing away from its own.
    fn walk(&self, start: usize, waiting: &mut IndexSet<usize>) -> Vec<(usize, usize)> {
        let (mut cluster, mut stack) = (Vec::new(), vec![(start, start)]);
        while let Some((node, reached_from)) = stack.pop() {
            if waiting.swap_remove(&node) {
                cluster.push((node, reached_from));
                let mut next = self.around(node).to_vec();
                next.sort_by_cached_key(|next| {
                    std::cmp::Reverse((self.around(*next).len(), *next))
                });
                stack.extend(next.into_iter().map(|next| (next, node)));
            }
        }
        cluster
    }
}
