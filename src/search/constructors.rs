//! The first step of a search: picking its engine.

use super::Search;
use super::engines::{
    AStar, Bfs, Bidirectional, BidirectionalDijkstra, Dense, Dijkstra, IdaStar, JumpPoints,
    Wavefront, ZeroOneBfs,
};
use super::limits::Limited;
use crate::grid::lattice::OnLattice;
use crate::grid::octile::OnOctileMap;
use crate::problem::{Cost, Problem, Reversible, SumOf, Weighted, ZeroOne};
use crate::state::Decode;

impl<P: Problem> Search<'_, P, Bfs> {
    /// Breadth-first search: every move costs one.
    ///
    /// It takes time linear in the moves tried. Among equally short paths it returns the one whose start,
    /// and then whose moves, were pushed first.
    pub fn bfs(problem: P) -> Self {
        Self::new(problem, Bfs)
    }
}

impl<P: Weighted<Cost = ZeroOne>> Search<'_, P, ZeroOneBfs> {
    /// Breadth-first search for moves that cost zero or one, in time linear in the moves tried.
    pub fn zero_one_bfs(problem: P) -> Self {
        Self::new(problem, ZeroOneBfs)
    }
}

impl<P: Weighted> Search<'_, P, Dijkstra> {
    /// Dijkstra's algorithm, for any costs. Its time is about linear in the moves tried, with a logarithm
    /// at worst, and its memory is linear in the states.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let change = from_fn([0u32], |&sum, out| {
    ///     for (coin, grams) in [(1, 3u32), (5, 4), (10, 9)] {
    ///         out.push(grams, sum + coin);
    ///     }
    /// });
    /// let lightest = change.confined_to(0..17).goal(|&sum| sum == 16).weighted();
    /// assert_eq!(Search::dijkstra(&lightest).cost(), Some(15));
    /// ```
    pub fn dijkstra(problem: P) -> Self {
        Self::new(problem, Dijkstra)
    }
}

impl<P: Weighted, K: Cost<Sum = SumOf<P>>, H: FnMut(&P::State) -> K> Search<'_, P, AStar<H>> {
    /// A*: Dijkstra's algorithm, guided by a `heuristic`: an estimate of the cost from a state to the nearest goal.
    ///
    /// The answer is right for any heuristic that is never too high, consistent or not. One that is too high
    /// may give a costlier path, or miss one that is within [`max_cost`](Self::max_cost). A negative or NaN
    /// value counts as zero. A state whose cost and heuristic together pass the top of their type is a dead
    /// end, so `u64::MAX` or infinity means "no goal from here".
    ///
    /// Among equal totals it takes the newest, so it goes straight across a plateau, [floats](Cost#floats) or not.
    /// Whatever the heuristic, it expands a state at most about three times on average: one that reopens states more
    /// often than that is set aside for a while, and the search goes by cost alone.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let plane = from_fn([(0i32, 0i32)], |&(x, y), out| {
    ///     for next in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
    ///         out.push((), next);
    ///     }
    /// });
    /// let plane = plane.goal(|&at| at == (300, -400)).with_cost(|_, _, _| 1);
    /// let search = Search::astar(&plane, |&(x, y)| x.abs_diff(300) + y.abs_diff(-400));
    /// assert_eq!(search.cost(), Some(700));
    /// ```
    ///
    /// A* does not settle states by rising cost, so the questions that need that do not compile:
    ///
    /// ```
    /// # use flatsearch::{Search, from_fn};
    /// let line = from_fn([0u8], |&n, out| out.push((), n / 2)).with_cost(|_, _, _| 1);
    /// Search::astar(&line, |_| 0).cost();
    /// ```
    ///
    /// ```compile_fail,E0277
    /// # use flatsearch::{Search, from_fn};
    /// let line = from_fn([0u8], |&n, out| out.push((), n / 2)).with_cost(|_, _, _| 1);
    /// Search::astar(&line, |_| 0).distances();
    /// ```
    pub fn astar(problem: P, heuristic: H) -> Self {
        Self::new(
            problem,
            AStar {
                heuristic,
                weight: 1.0,
            },
        )
    }
}

impl<P: Weighted, K: Cost<Sum = SumOf<P>>, H: FnMut(&P::State) -> K, L> Search<'_, P, AStar<H>, L> {
    /// Weighted A*: trusts the heuristic `weight` times as much, and so finds some path far sooner.
    ///
    /// It expands no state twice, and stops at the first goal. For a consistent heuristic, the path costs at most `weight`
    /// times the cheapest, and one is sure to be found if that much is within [`max_cost`](Self::max_cost). A weight
    /// that is not above one gives plain A*.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let road = from_fn([0u32], |&n, out| [(1, 2), (4, 9)].into_iter().for_each(|(by, toll)| out.push(toll, n + by)));
    /// let search = Search::astar(road.goal(|&n| n >= 40).weighted(), |&n| 2 * 40u32.saturating_sub(n));
    /// assert_eq!((search.clone().cost(), search.weight(1.5).cost()), (Some(80), Some(90)));
    /// ```
    pub fn weight(mut self, weight: f64) -> Self {
        self.engine.weight = weight.clamp(1.0, f32::MAX.into());
        self
    }
}

impl<P: Weighted, K: Cost<Sum = SumOf<P>>, H: FnMut(&P::State) -> K> Search<'_, P, IdaStar<H>> {
    /// IDA*: the answers of [`astar`](Search::astar), in memory linear in the depth. With `|_| 0` it is iterative deepening.
    ///
    /// It remembers its path, the children of that path, and up to a few thousand states that it has left. So it may visit
    /// a state once for each way there, and it begins again for each different total of cost and `heuristic`. That suits a puzzle
    /// with a strong heuristic and few different costs, and not a large map. It does not recurse, and ends on any finite
    /// space, though to prove that there is no path it may have to try every one. [`max_states`](Self::max_states) counts
    /// its visits.
    ///
    /// ```
    /// use flatsearch::{Permutation, Search, from_fn};
    ///
    /// let stack = Permutation::try_from([9, 3, 14, 0, 7, 12, 5, 1, 15, 10, 2, 8, 13, 4, 11, 6])?;
    /// let flips = from_fn([stack], |stack, out| {
    ///     for top in 2..=16 {
    ///         let mut flipped = *stack;
    ///         flipped.reverse(0..top);
    ///         out.push(top, flipped);
    ///     }
    /// });
    /// let flips = flips.goal(|stack| stack.is_sorted()).with_cost(|_, _, _| 1);
    /// // A flip can bring together at most one pair of pancakes that belong together.
    /// let gaps = |stack: &Permutation<16>| stack.array_windows().filter(|[a, b]| a.abs_diff(*b) > 1).count();
    /// assert_eq!(Search::ida_star(&flips, gaps).cost(), Some(16));
    /// # Ok::<(), flatsearch::NotAPermutation>(())
    /// ```
    pub fn ida_star(problem: P, heuristic: H) -> Self {
        Self::new(problem, IdaStar(heuristic))
    }
}

impl<P: Reversible> Search<'_, P, Bidirectional> {
    /// Breadth-first search from both ends. Where states multiply at each move, it reaches about the square
    /// root of what [`bfs`](Search::bfs) does.
    ///
    /// It expands the side that has reached fewer states, and ends as soon as either side is spent.
    pub fn bidirectional_bfs(problem: P) -> Self {
        Self::new(problem, Bidirectional)
    }
}

impl<P: Weighted + Reversible> Search<'_, P, BidirectionalDijkstra> {
    /// Dijkstra's algorithm from both ends. It gains most where states multiply at each move, and about a half on a map.
    ///
    /// A move may cost more one way than the other, so it asks for the [moves into](Reversible::moves_into) a state. For
    /// speed, give them by [`backwards`](crate::FromFn::backwards), and not `undirected`.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let roads = [(0, 1, 7), (0, 2, 2), (2, 1, 3), (1, 3, 1), (2, 3, 9)];
    /// let trip = from_fn([0u8], |&at, out| roads.iter().for_each(|&(a, b, miles)| out.push_if(a == at, miles, b)))
    ///     .backwards([3], |&at, out| roads.iter().for_each(|&(a, b, miles)| out.push_if(b == at, miles, a)));
    /// assert_eq!(Search::bidirectional_dijkstra(trip.weighted()).path().unwrap().states(), [0, 2, 1, 3]);
    /// ```
    pub fn bidirectional_dijkstra(problem: P) -> Self {
        Self::new(problem, BidirectionalDijkstra)
    }
}

impl<P: OnLattice> Search<'_, P, Wavefront> {
    /// Breadth-first search over a [`Lattice`](crate::grid::Lattice), 64 cells at a time.
    ///
    /// Its path is as short as that of [`bfs`](Search::bfs), though it may be another one. It pays only for
    /// the band of rows that it reaches, and checks its limits between layers.
    ///
    /// It gains by moving many cells of a tile at once, so it is at its best on irregular maps with a wide
    /// frontier. Its worst case is one long corridor, where `cost` is about as fast as a hand-written
    /// queue, and `path` half as fast.
    ///
    /// ```
    /// use flatsearch::Search;
    /// use flatsearch::grid::{Cell, Knight, Lattice, Size};
    ///
    /// let board = Lattice::<Knight>::new(Size::new(8, 8), |_| true);
    /// let route = board.route([Cell::new(0, 0)], [Cell::new(7, 7)]);
    /// assert_eq!(Search::wavefront(&route).cost(), Some(6));
    /// ```
    pub fn wavefront(route: P) -> Self {
        Self::new(route, Wavefront)
    }
}

impl<P: OnOctileMap> Search<'_, P, JumpPoints> {
    /// Jump point search over an [`OctileMap`](crate::grid::OctileMap): A* that queues only the corners where a
    /// shortest path may turn, and scans the way between them 64 cells at a time.
    ///
    /// Its path is a shortest one, and lists every cell; see also [`Path::turning_points`](crate::Path::turning_points).
    /// The states that its limits count are the corners. It gains most where walls are long, and least where single
    /// cells are scattered about. See [`OctileMap`](crate::grid::OctileMap) for an example.
    pub fn jump_points(trip: P) -> Self {
        Self::new(trip, JumpPoints)
    }
}

impl<P: Problem<State: Decode>> Search<'_, P, Dense, Limited> {
    /// Breadth-first search that holds its layers as bit sets: the engine for a search of most of its bounds.
    ///
    /// It needs three bits for each index, and under a fourth for lists, however wide its layers are. Its time is linear
    /// in the moves tried, however narrow they are, and it can reach more than 2^32 states. Each answer is a `Result`,
    /// since a state may be [outside the bounds](crate::Stopped::OutOfBounds), or the bounds
    /// [too large](crate::Stopped::OutOfMemory).
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let lamps = from_fn([0u32], |&lit, out| (0..16).for_each(|lamp| out.push((), lit ^ 1 << lamp)));
    /// assert_eq!(Search::dense(lamps.within(0..1 << 16)).counts()?[8], (8, 12_870));
    /// # Ok::<(), flatsearch::Stopped>(())
    /// ```
    ///
    /// It keeps no parents, so it has no `path`, `start` or `distances`. Ask for a [`table`](Self::table), and
    /// [walk down it](crate::Table::walk_down).
    ///
    /// ```
    /// # let bit = flatsearch::from_fn([false], |&bit, out| out.push((), !bit));
    /// flatsearch::Search::dense(bit).cost();
    /// ```
    ///
    /// ```compile_fail,E0277
    /// # let bit = flatsearch::from_fn([false], |&bit, out| out.push((), !bit));
    /// flatsearch::Search::dense(bit).path();
    /// ```
    pub fn dense(problem: P) -> Self {
        Search::new(problem, Dense).limit(|limits| limits)
    }
}
