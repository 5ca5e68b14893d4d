//! Knuth's Algorithm X on dancing links, branching on the item with the fewest options.

#[derive(Clone, Copy)]
struct Node {
    left: u32,
    right: u32,
    up: u32,
    down: u32,
    item: u32,
}

/// Node 0 is the root, and nodes `1..=items` head their items' lists.
pub struct Links {
    nodes: Vec<Node>,
    options: Vec<u32>,
}

impl Links {
    pub fn new(items: u32) -> Self {
        let head = |item: u32| Node {
            left: (item + items) % (items + 1),
            right: (item + 1) % (items + 1),
            up: item,
            down: item,
            item,
        };
        Self { nodes: (0..=items).map(head).collect(), options: vec![0; items as usize + 1] }
    }

    /// Adds an option that covers these items, counted from 0.
    pub fn add(&mut self, items: &[u32]) {
        let (first, count) = (self.nodes.len() as u32, items.len() as u32);
        for (position, item) in (0..).zip(items.iter().map(|item| item + 1)) {
            let (left, right) =
                (first + (position + count - 1) % count, first + (position + 1) % count);
            let up = std::mem::replace(&mut self.node(item).up, first + position);
            self.node(up).down = first + position;
            self.nodes.push(Node { left, right, up, down: item, item });
            self.options[item as usize] += 1;
        }
    }

    pub fn count_covers(&mut self) -> u64 {
        let (mut item, mut next) = (0, self.node(0).right);
        while next != 0 {
            if item == 0 || self.options[next as usize] < self.options[item as usize] {
                item = next;
            }
            next = self.node(next).right;
        }
        if item == 0 {
            return 1;
        }
        let mut covers = 0;
        self.cover(item);
        let mut option = self.node(item).down;
        while option != item {
            self.each_other(option, |node| node.right, |links, node| links.cover(node.item));
            covers += self.count_covers();
            self.each_other(option, |node| node.left, |links, node| links.uncover(node.item));
            option = self.node(option).down;
        }
        self.uncover(item);
        covers
    }

    fn cover(&mut self, item: u32) {
        let Node { left, right, mut down, .. } = *self.node(item);
        (self.node(left).right, self.node(right).left) = (right, left);
        while down != item {
            self.each_other(
                down,
                |node| node.right,
                |links, node| {
                    (links.node(node.up).down, links.node(node.down).up) = (node.down, node.up);
                    links.options[node.item as usize] -= 1;
                },
            );
            down = self.node(down).down;
        }
    }

    fn uncover(&mut self, item: u32) {
        let Node { left, right, mut up, .. } = *self.node(item);
        while up != item {
            let mut next = self.node(up).left;
            while next != up {
                let node = *self.node(next);
                (self.node(node.up).down, self.node(node.down).up) = (next, next);
                self.options[node.item as usize] += 1;
                next = node.left;
            }
            up = self.node(up).up;
        }
        (self.node(left).right, self.node(right).left) = (item, item);
    }

    /// Visits the other nodes of an option.
    fn each_other(
        &mut self,
        start: u32,
        step: impl Fn(Node) -> u32,
        mut visit: impl FnMut(&mut Self, Node),
    ) {
        let mut next = step(*self.node(start));
        while next != start {
            let node = *self.node(next);
            visit(self, node);
            next = step(node);
        }
    }

    fn node(&mut self, node: u32) -> &mut Node {
        &mut self.nodes[node as usize]
    }
}
