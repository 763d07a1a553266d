//! Turns the grid into pixels. Lines keep to the gaps between columns and rows, so none crosses a card.

use stackform_yaml::{IndexMap, IndexSet};

use super::{
    Overview,
    grid::{Cell, Frame, Grid},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub width: i32,
    pub height: i32,
    /// One for each node.
    pub cards: Vec<Rectangle>,
    /// With the node that each belongs to. A frame comes before those inside it.
    pub frames: Vec<(usize, Rectangle)>,
    /// One for each tie.
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rectangle {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// Its corners, from the start to the tip of the arrow.
#[derive(Clone, Debug, PartialEq)]
pub struct Line(pub Vec<(i32, i32)>);

const CARD_HEIGHT: i32 = 44;
const CARD_WIDTHS: (i32, i32) = (104, 220);
/// There are as many columns as fit at this width.
const USUAL_CARD_WIDTH: i32 = 128;
const COLUMN_GAP: i32 = 40;
const ROW_GAP: i32 = 18;
/// Left of the first column and right of the last, for frames and lines.
const MARGIN: i32 = 26;
const FRAME_PADDING: i32 = 12;
/// A line that bends leaves below a card's middle and arrives above it, so that it is not taken
/// for a straight one.
const OFF_CENTRE: i32 = 10;
/// A frame is this much larger on each side than one inside it.
const FRAME_STEP: i32 = 8;

impl Drawing {
    pub(super) fn of(overview: &Overview, room: u32) -> Self {
        let depth = |node: usize| overview.ancestry(node).count() as i32 - 2;
        let inset = FRAME_STEP * (0..overview.nodes.len()).map(depth).max().unwrap_or(0).max(0);
        let room = room.min(4000) as i32 - 2 * MARGIN + COLUMN_GAP - inset;
        let fitting = (room - inset) / (USUAL_CARD_WIDTH + COLUMN_GAP);
        let grid = Grid::of(overview, fitting.clamp(2, 6) as usize);
        let count = |of: fn(&Cell) -> usize| {
            grid.cells.values().map(|cell| of(cell) + 1).max().unwrap_or(1)
        };
        let (columns, rows) = (count(|cell| cell.column), count(|cell| cell.row));
        let mut sheet = Sheet::new(&grid, columns, rows, room, inset);
        let cell = |node: usize| grid.cells.get(&node).copied().unwrap_or_default();
        let frame = |frame: &Frame| {
            let [first, last] = frame.corners.map(|corner| sheet.card(corner));
            let [side, below] =
                [frame.levels, frame.closing].map(|it| FRAME_PADDING + it * FRAME_STEP);
            let (x, y) = (first.x - side, first.y - FRAME_PADDING);
            let (width, height) =
                (last.x + last.width + side - x, last.y + last.height + below - y);
            (frame.parent, Rectangle { x, y, width, height })
        };
        let frames: Vec<_> = grid.frames.iter().map(frame).collect();
        let lowest =
            frames.iter().map(|(_, frame)| frame.y + frame.height + ROW_GAP - FRAME_PADDING);
        Self {
            width: sheet.left(columns) - COLUMN_GAP + MARGIN,
            height: lowest.fold(sheet.top(rows - 1) + CARD_HEIGHT + ROW_GAP, i32::max),
            cards: (0..overview.nodes.len()).map(|node| sheet.card(cell(node))).collect(),
            frames,
            lines: (overview.edges.iter())
                .map(|edge| match Some(edge.from) == overview.internet {
                    true => sheet.rail(cell(edge.from), cell(edge.to)),
                    false => sheet.line(cell(edge.from), cell(edge.to), edge.to),
                })
                .collect(),
        }
    }
}

/// The gap left of a column, or below a row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gap {
    Column(usize),
    Row(usize),
}

struct Sheet {
    card_width: i32,
    columns: usize,
    /// Of each column and row, and of the one after the last.
    lefts: Vec<i32>,
    tops: Vec<i32>,
    /// Lines to one node share a lane, and so read as one.
    lanes: IndexMap<(Gap, usize), i32>,
    taken: IndexMap<Gap, usize>,
}

impl Sheet {
    /// `inset` is the extra room that nested frames take on each side.
    fn new(grid: &Grid, columns: usize, rows: usize, room: i32, inset: i32) -> Self {
        let nested = grid.frames.iter().filter(|frame| frame.levels > 0);
        let ends: IndexSet<usize> = nested.map(|frame| frame.corners[1].column).collect();
        let card_width = (room - inset * ends.len() as i32) / columns as i32 - COLUMN_GAP;
        let card_width = card_width.clamp(CARD_WIDTHS.0, CARD_WIDTHS.1);
        let mut lefts = vec![MARGIN + inset];
        for column in 0..columns {
            let step = card_width + COLUMN_GAP + if ends.contains(&column) { inset } else { 0 };
            lefts.extend(lefts.last().map(|left| left + step));
        }

        // The room above a row, where frames end or begin.
        let mut gaps = IndexMap::default();
        for Frame { corners: [first, last], closing, .. } in &grid.frames {
            gaps.entry(first.row).or_insert(3 * FRAME_PADDING);
            let below = gaps.entry(last.row + 1).or_default();
            *below = (3 * FRAME_PADDING + closing * FRAME_STEP).max(*below);
        }
        let mut next = if gaps.contains_key(&0) { -FRAME_PADDING } else { 0 };
        let tops = (0..=rows).map(|row| {
            let top = next + gaps.get(&row).copied().unwrap_or(FRAME_PADDING);
            next = top + CARD_HEIGHT + ROW_GAP - FRAME_PADDING;
            top
        });
        let (lanes, taken) = Default::default();
        Self { card_width, columns, lefts, tops: tops.collect(), lanes, taken }
    }

    fn left(&self, column: usize) -> i32 {
        self.lefts.get(column).copied().unwrap_or(0)
    }

    fn top(&self, row: usize) -> i32 {
        self.tops.get(row).copied().unwrap_or(0)
    }

    fn card(&self, Cell { column, row }: Cell) -> Rectangle {
        Rectangle {
            x: self.left(column),
            y: self.top(row),
            width: self.card_width,
            height: CARD_HEIGHT,
        }
    }

    fn lane(&mut self, gap: Gap, target: usize) -> i32 {
        let (edge, offsets): (i32, &[i32]) = match gap {
            Gap::Column(column) if column == self.columns => (self.left(column), &[23, 19, 15]),
            Gap::Column(column) => (self.left(column), &[20, 24, 16, 32, 12]),
            Gap::Row(row) => (self.top(row) + CARD_HEIGHT + ROW_GAP, &[9, 5]),
        };
        let taken = self.taken.entry(gap).or_default();
        *self.lanes.entry((gap, target)).or_insert_with(|| {
            *taken += 1;
            edge - offsets.get((*taken - 1) % offsets.len()).copied().unwrap_or(0)
        })
    }

    fn line(&mut self, from: Cell, to: Cell, target: usize) -> Line {
        let (leaves_right, arrives_left) = (to.column >= from.column, to.column > from.column);
        let side = |cell: Cell, right: bool| {
            let x = self.left(cell.column) + if right { self.card_width } else { 0 };
            (x, self.top(cell.row) + CARD_HEIGHT / 2, Gap::Column(cell.column + usize::from(right)))
        };
        let (start_x, start_y, first_gap) = side(from, leaves_right);
        let (end_x, end_y, last_gap) = side(to, !arrives_left);
        if first_gap == last_gap && from.row == to.row {
            return Line(vec![(start_x, start_y), (end_x, end_y)]);
        }
        let (start_y, end_y) = (start_y + OFF_CENTRE, end_y - OFF_CENTRE);
        let (first, last) = (self.lane(first_gap, target), self.lane(last_gap, target));
        let mut corners = vec![(start_x, start_y), (first, start_y)];
        if first_gap != last_gap {
            let row = to.row - usize::from(to.row > from.row);
            let across = self.lane(Gap::Row(row), target);
            corners.extend([(first, across), (last, across)]);
        }
        corners.extend([(last, end_y), (end_x, end_y)]);
        Line(corners)
    }

    /// From the internet: down the left margin, outside the frames, then across above the target's row.
    fn rail(&self, from: Cell, to: Cell) -> Line {
        let (rail, middle) = (MARGIN - FRAME_PADDING - 8, CARD_HEIGHT / 2);
        let (start_y, Rectangle { x, y, .. }) = (self.top(from.row) + middle, self.card(to));
        let mut corners = vec![(self.left(from.column), start_y), (rail, start_y)];
        // Clear of the top of a frame, where one begins on that row.
        let gap = y - self.top(to.row.saturating_sub(1)) - CARD_HEIGHT;
        let across = y - if gap > ROW_GAP { 20 } else { 13 };
        match to.column {
            0 => corners.extend([(rail, y + middle), (x, y + middle)]),
            _ => corners.extend([(rail, across), (x + 20, across), (x + 20, y)]),
        }
        Line(corners)
    }
}

impl Line {
    /// As SVG path data, with rounded corners and an arrowhead.
    pub fn outline(&self) -> String {
        let toward = |from: (i32, i32), to: (i32, i32), most: i32| {
            let step = |span: i32| (span / 2).clamp(-most, most);
            (from.0 + step(to.0 - from.0), from.1 + step(to.1 - from.1))
        };
        let ([start, ..], [.., before, tip]) = (&*self.0, &*self.0) else { return String::new() };
        let mut outline = format!("M{} {}", start.0, start.1);
        for corner in self.0.windows(3) {
            if let [before, at, after] = *corner {
                let (into, out) = (toward(at, before, 6), toward(at, after, 6));
                outline += &format!("L{} {}Q{} {} {} {}", into.0, into.1, at.0, at.1, out.0, out.1);
            }
        }
        let (dx, dy) = (4 * (tip.0 - before.0).signum(), 4 * (tip.1 - before.1).signum());
        outline
            + &format!(
                "L{} {}m{} {}l{} {} {} {}",
                tip.0,
                tip.1,
                -dx - dy,
                -dy - dx,
                dx + dy,
                dy + dx,
                dy - dx,
                dx - dy
            )
    }
}
