//! Boards small enough to search blindly. Cells are numbered in reading order.

pub type Edge = (usize, usize);

#[derive(Clone, Copy)]
pub struct Board {
    pub height: usize,
    pub width: usize,
}

impl Board {
    pub fn area(self) -> usize {
        self.height * self.width
    }

    pub fn shifted(self, cell: usize, (down, across): (isize, isize)) -> Option<usize> {
        let row = (cell / self.width).checked_add_signed(down).filter(|&row| row < self.height)?;
        let col = (cell % self.width).checked_add_signed(across).filter(|&col| col < self.width)?;
        Some(row * self.width + col)
    }

    pub fn edges_by(self, offsets: &[(isize, isize)]) -> Vec<Edge> {
        let starts = (0..self.area()).flat_map(|cell| offsets.iter().map(move |&by| (cell, by)));
        starts.filter_map(|(cell, by)| Some((cell, self.shifted(cell, by)?))).collect()
    }

    pub fn links(self) -> Vec<Edge> {
        self.edges_by(&[(0, 1), (1, 0)])
    }

    /// The cells of each 2×2 square, in reading order.
    pub fn squares(self) -> Vec<[usize; 4]> {
        self.edges_by(&[(1, 1)]).into_iter().map(|(a, d)| [a, a + 1, d - 1, d]).collect()
    }

    /// Every set of cells.
    pub fn shadings(self) -> impl Iterator<Item = Vec<usize>> {
        subsets((0..self.area()).collect())
    }

    pub fn rest(self, cells: &[usize]) -> Vec<usize> {
        (0..self.area()).filter(|cell| !cells.contains(cell)).collect()
    }

    pub fn links_among(self, cells: &[usize]) -> Vec<Edge> {
        among(&self.links(), cells)
    }

    pub fn is_connected(self, cells: &[usize]) -> bool {
        pieces(cells, &self.links_among(cells)).len() <= 1
    }

    /// Every loop, as its cells in order.
    pub fn loops(self) -> Vec<Vec<usize>> {
        let links = self.links();
        let walks = (0..self.area()).flat_map(|start| self.walks(start, start));
        let closes = |walk: &[usize]| links.contains(&(walk[0], walk[walk.len() - 1]));
        walks
            .filter(|walk| walk.len() > 2 && walk[1] < walk[walk.len() - 1] && closes(walk))
            .collect()
    }

    /// Every self-avoiding walk from a cell that keeps to cells from `least` on.
    pub fn walks(self, start: usize, least: usize) -> Vec<Vec<usize>> {
        let (mut walks, mut done) = (vec![vec![start]], 0);
        while let Some(walk) = walks.get(done).cloned() {
            done += 1;
            let next = STEPS.iter().filter_map(|&by| self.shifted(walk[walk.len() - 1], by));
            let next = next.filter(|cell| *cell >= least && !walk.contains(cell));
            walks.extend(next.map(|cell| [&walk[..], &[cell]].concat()));
        }
        walks
    }
}

const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, 1), (0, -1)];

pub fn subsets<T: Copy>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    (0..1u32 << items.len()).map(move |bits| {
        (0..items.len()).filter(|place| bits >> place & 1 == 1).map(|place| items[place]).collect()
    })
}

pub fn among(edges: &[Edge], vertices: &[usize]) -> Vec<Edge> {
    edges.iter().copied().filter(|(a, b)| vertices.contains(a) && vertices.contains(b)).collect()
}

pub fn touched(edges: &[Edge]) -> Vec<usize> {
    let mut ends: Vec<usize> = edges.iter().flat_map(|&(a, b)| [a, b]).collect();
    ends.sort_unstable();
    ends.dedup();
    ends
}

pub fn degree(edges: &[Edge], vertex: usize) -> usize {
    edges.iter().filter(|edge| edge.0 == vertex || edge.1 == vertex).count()
}

pub fn pieces(vertices: &[usize], edges: &[Edge]) -> Vec<Vec<usize>> {
    let mut pieces: Vec<Vec<usize>> = vertices.iter().map(|&vertex| vec![vertex]).collect();
    for (a, b) in edges {
        let met = pieces.extract_if(.., |piece| piece.contains(a) || piece.contains(b));
        let merged = met.flatten().collect();
        pieces.push(merged);
    }
    pieces
}
