"""The algorithms as their definitions read, on whole matrices of pairs. Shares no product logic."""

import math

import numpy as np

from rsreduce.table.columns import NominalColumn


def cell_sets(column):
    if isinstance(column, NominalColumn):
        return [None if code < 0 else frozenset(column.members(code)) for code in column.codes]
    return [None if math.isnan(value) else frozenset([value]) for value in column.values]


class Naive:
    def __init__(self, table):
        self.n, self.everything = table.n_objects, list(range(table.n_attributes))
        self.labels = table.labels
        self.differ = table.labels[:, None] != table.labels

    def positive(self, attributes):
        return ~(self.related(attributes) & self.differ).any(axis=1)

    def size(self, attributes):
        return int(self.positive(attributes).sum())

    def pruned(self, selected, size=None):
        kept, goal = list(selected), self.size(self.everything)
        for attribute in reversed(selected):
            rest = [a for a in kept if a != attribute]
            if (size or self.size)(rest) == goal:
                kept = rest
        return kept


class NaiveTolerance(Naive):
    def __init__(self, table):
        super().__init__(table)
        self.cells = [cell_sets(column) for column in table.columns]
        self.meets = [self._meets(cells) for cells in self.cells]
        self.count = 0

    @staticmethod
    def _meets(cells):
        kinds = list(set(cells))
        meet = np.array([[p is None or q is None or bool(p & q) for q in kinds] for p in kinds])
        places = [kinds.index(cell) for cell in cells]
        return meet[np.ix_(places, places)]

    def related(self, attributes):
        related = np.ones((self.n, self.n), bool)
        for attribute in attributes:
            related &= self.meets[attribute]
        return related

    def charge(self, n_subsets, n_objects):
        self.count += n_subsets * math.comb(n_objects, 2)

    def counted_size(self, attributes):
        self.charge(1, self.n)
        return self.size(attributes)

    def without(self, attribute):
        return [a for a in self.everything if a != attribute]

    def best(self, chosen, candidates, tie_break):
        def rank(a):
            combinations = len(set(zip(*(self.cells[b] for b in [*chosen, a]), strict=True)))
            return -self.size([*chosen, a]), combinations * (tie_break != "table-order")

        return min(candidates, key=rank)

    def prra(self, tie_break):
        goal = self.counted_size(self.everything)
        chosen = [a for a in self.everything if self.counted_size(self.without(a)) != goal]
        self.charge(bool(chosen), self.n)
        while self.size(chosen) != goal:
            candidates = [a for a in self.everything if a not in chosen]
            self.charge(len(candidates), self.n)
            chosen.append(self.best(chosen, candidates, tie_break))
        return chosen, self.pruned(chosen, self.counted_size)

    def qprra(self, tie_break):
        goal = self.counted_size(self.everything)
        chosen, candidates, self.trace = [], self.everything, []
        while self.size(chosen) != goal:
            left = ~self.positive(chosen)
            self.charge(len(candidates), left.sum())
            pairs = self.related(chosen) & np.outer(left, left)
            candidates = [a for a in candidates if (pairs & ~self.meets[a]).any()]
            chosen.append(self.best(chosen, candidates, tie_break))
            candidates.remove(chosen[-1])
            self.trace.append((self.n - self.size(chosen), len(candidates)))
        return chosen, self.pruned(chosen, self.counted_size)

    def ira(self):
        def information(attributes):
            return 1 - self.related(attributes).sum() / self.n**2

        whole = information(self.everything)
        start = [a for a in self.everything if information(self.without(a)) < whole]
        self.charge(len(self.everything), self.n)
        return self._until_classes_match(start, information)

    def sra(self):
        finest = self.related(self.everything).sum(axis=1)
        return self._until_classes_match(
            [], lambda b: np.mean(finest / self.related(b).sum(axis=1))
        )

    def _until_classes_match(self, chosen, score):
        self.charge(1, self.n)
        if not self.differ.any():
            return []
        self.charge(bool(chosen), self.n)
        while (self.related(chosen) != self.related(self.everything)).any():
            scores = {a: score([*chosen, a]) for a in self.everything if a not in chosen}
            self.charge(len(scores), self.n)
            chosen.append(next(a for a in scores if scores[a] >= max(scores.values()) - 1e-12))
        return chosen


class NaiveNeighbourhood(Naive):
    def __init__(self, table, delta):
        super().__init__(table)
        self.r = delta * (1 + 1e-9)
        self.squares, self.from_corner = zip(*map(self._squares, table.columns), strict=True)

    @staticmethod
    def _squares(column):
        if isinstance(column, NominalColumn):
            known = [code for code in column.codes if code >= 0] or [0]
            codes = np.where(column.codes < 0, max(known, key=known.count), column.codes)
            return (codes[:, None] != codes) * 1.0, (codes != codes[0]) * 1.0
        values = column.values.copy()
        values[np.isnan(values)] = 0 if np.isnan(values).all() else np.nanmean(values)
        span = np.ptp(values)
        values = (values - values.min()) / span if span > 1e-12 else values * 0
        return (values[:, None] - values) ** 2, values**2

    def squared(self, attributes):
        return sum((self.squares[a] for a in attributes), np.zeros((self.n, self.n)))

    def related(self, attributes):
        return np.sqrt(self.squared(attributes)) <= self.r

    def search(self, on_subset=lambda attributes, unresolved: None):
        chosen, self.plateau_rounds = [], 0
        while self.size(chosen) < self.n and len(chosen) < len(self.everything):
            unresolved = ~self.positive(chosen)
            sizes = {a: self.size([*chosen, a]) for a in self.everything if a not in chosen}
            for a in sizes:
                on_subset([*chosen, a], unresolved)
            wanted = np.flatnonzero(unresolved & self.positive(self.everything))
            if max(sizes.values()) > self.size(chosen):
                chosen.append(max(sizes, key=sizes.get))
            elif len(wanted):
                k = min(32, len(wanted))
                sample = [wanted[i * len(wanted) // k] for i in range(k)]
                totals = {a: self._shortfall([*chosen, a], sample) for a in sizes}
                chosen.append(
                    next(a for a in totals if totals[a] <= min(totals.values()) * 1.000000001)
                )
                self.plateau_rounds += 1
            else:
                break
        return chosen

    def _shortfall(self, attributes, sample):
        return (np.maximum(0, self.r**2 - self.squared(attributes)) * self.differ)[sample].sum()

    def counts(self, name):
        """(distances, coarse tests) of a whole search."""
        totals = np.zeros(2, int)

        def count(attributes, unresolved):
            conflicts = self.related(attributes) & self.differ
            totals[:] += getattr(self, f"_{name}")(
                attributes, np.flatnonzero(unresolved), conflicts
            )

        self.search(count)
        return tuple(totals)

    @staticmethod
    def _scanned(x, others, conflicts):
        hits = conflicts[x, others]
        return others[: hits.argmax() + 1] if hits.any() else others

    def _f2harnrs(self, attributes, unresolved, conflicts):
        others = (np.delete(np.arange(self.n), x) for x in unresolved)
        return sum(map(len, map(self._scanned, unresolved, others, [conflicts] * self.n))), 0

    def _fhara(self, attributes, unresolved, conflicts):
        buckets = np.ceil(np.sqrt(sum(self.from_corner[a] for a in attributes)) / self.r)
        order, total = np.argsort(buckets, kind="stable"), self.n
        for x in unresolved:
            near = order[(abs(buckets[order] - buckets[x]) <= 1) & (order != x)]
            total += len(self._scanned(x, near, conflicts))
        return total, 0

    def _farabc(self, attributes, unresolved, conflicts):
        order = np.array(
            sorted(range(self.n), key=lambda x: list(self.labels).index(self.labels[x]))
        )
        close, marked, distances, coarse = self.related(attributes[:1]), set(), 0, 0
        for x in order:
            if x in unresolved and x not in marked:
                scanned = self._scanned(x, order[self.differ[x, order]], conflicts)
                coarse += len(scanned)
                distances += close[x, scanned].sum()
                if conflicts[x].any():
                    marked.add(scanned[-1])
        return distances, coarse
