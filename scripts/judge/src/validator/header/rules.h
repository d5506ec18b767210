// The rules that choose a value. Each gives an offset in 0..count from the lowest value.

constexpr Word GOLDEN = 0x9e3779b97f4a7c15;
constexpr Word RARITY = 8;  // `Rule::Rare` leaves the lowest value once in this many draws.

// The finaliser of SplitMix64.
inline Word mix(Word x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

inline Word next_random(Site& site) { return mix(site.random += GOLDEN); }

// Element `index` of a random permutation of 0..count, without storing the permutation.
// Each round permutes 0..2^bits. The rounds repeat until the result is in the range.
inline Word shuffled(Word index, Word count, Word key) {
    int bits = 64 - __builtin_clzll(count);
    Word x = index % count;
    do {
        for (int round = 0; round < 3; round++) {
            x = (x * GOLDEN + (key >> 8 * round)) & (~0ULL >> (64 - bits));
            x ^= x >> (bits / 2 + 1);
        }
    } while (x >= count);
    return x;
}

// Where a draw stands in its loop, and which of the site's two rules applies there.
struct Position {
    Word index, length, second_start;
    bool is_second;
    Rule rule;

    // `longest` is the guess for the length of a loop that the plan does not know.
    Position(const Site& site, Word longest) {
        index = site.is_per_line ? site.column : site.index;
        length = site.length > 0 ? site.length : longest;
        Word starts[] = {ULLONG_MAX, 1, (length + 1) / 2, length - 1};  // In the order of `Split`.
        second_start = starts[int(site.split)];
        is_second = index >= second_start;
        rule = is_second ? site.second : site.first;
    }

    Word in_phase() const { return is_second ? index - second_start : index; }
};

inline bool is_pair(Rule rule) {
    if (rule == Rule::Star || rule == Rule::Parallel) return true;
    return rule >= Rule::Unequal && rule <= Rule::Path && rule != Rule::Shuffled;
}

// An edge (u, v) of a graph on 0..count, with u < v. Round k gives each vertex above k its k-th
// lower neighbour. So the first count - 1 edges form a tree, and no edge repeats until the graph
// is complete.
inline std::pair<Word, Word> edge(Site& site, const Position& at, Word count) {
    count = std::clamp<Word>(count, 2, UINT_MAX);
    Word index = site.is_backwards && at.index < at.length ? at.length - 1 - at.index : at.index;
    index %= count * (count - 1) / 2;
    Word &round = site.edge_round, &before = site.edges_before_round;
    if (site.index == 0 || index == 0 || round + 1 >= count) round = before = 0;
    while (index < before && round > 0) before -= count - 1 - --round;
    while (index - before >= count - 1 - round && round + 2 < count) before += count - 1 - round++;
    Word head = round + 1 + (index - before);
    if (at.rule == Rule::Path) return {head - 1 - round, head};
    if (at.rule == Rule::Star) return {round, head};
    Word tail = shuffled(round, std::max(head, 1ULL), mix(site.shuffle + head));
    if (at.rule == Rule::Tree) return {tail, head};
    return {shuffled(tail, count, site.shuffle), shuffled(head, count, site.shuffle)};
}

// Two offsets by a pair rule. The caller brings the second offset of a cell into its own range.
inline std::pair<Word, Word> next_pair(Site& site, const Position& at, Word count) {
    if (at.rule == Rule::Cell) {
        // Each pass through the first values moves every second value on by one.
        Word first = shuffled(at.index, count, site.shuffle);
        return {first, mix(site.shuffle + first) / 4 + at.index / count};
    }
    if (at.rule == Rule::Parallel) {
        // Two phases meet at a middle vertex, so the edges of the first lead to the second.
        if (site.split == Split::None) return {0, count - 1};
        return {at.is_second ? count / 2 : 0, at.is_second ? count - 1 : count / 2};
    }
    if (at.rule > Rule::Cell) return edge(site, at, count);
    Word u = next_random(site) % count, v = next_random(site) % std::max(count - 1, 1ULL);
    v += v >= u;
    if (at.rule == (u < v ? Rule::Reversed : Rule::Ordered)) std::swap(u, v);
    return {u, v};
}

// The range has one slot for each draw, so the values are distinct if there are enough of them.
// For the same reason, two halves take the even slots and the odd ones.
inline Word sorted_offset(const Site& site, const Position& at, Word count, Word chance) {
    bool is_half = site.split == Split::Middle;
    Word last = (is_half ? (at.length + !at.is_second) / 2 : at.length) - 1;
    Word slot = std::min(at.in_phase(), last);
    if (at.rule == Rule::Falling) slot = last - slot;
    if (is_half) slot = std::min(2 * slot + at.is_second, at.length - 1);
    Word gap = count / at.length;
    return gap > 0 ? slot * gap + chance % gap : slot * count / at.length;
}

// An offset by any other rule. `zero` is the offset of the value nearest to zero.
inline Word next_offset(Site& site, const Position& at, Word count, Word zero) {
    Word chance = next_random(site);
    if (site.matrix == Matrix::Symmetric)
        chance = mix(mix(site.shuffle + site.row) + mix(site.shuffle + site.column));
    auto is_in_subset = [&](Word offset) { return mix(site.own_salt + offset) % 2 == 0; };
    switch (at.rule) {
        case Rule::NonZero: return count == 1 ? 0 : (zero + 1 + chance % (count - 1)) % count;
        case Rule::Shuffled: return shuffled(at.index, count, site.shuffle);
        case Rule::Rising:
        case Rule::Falling: return sorted_offset(site, at, count, chance);
        case Rule::Parent: return chance % std::min(at.index + 1, count);
        case Rule::Landmarks:
            if (Word places = std::max(count, at.length); at.index < places) {
                Word offset = shuffled(at.index, places, site.shuffle);
                if (offset < count && !is_in_subset(offset)) return offset;
            }
            [[fallthrough]];
        case Rule::Subset:
            for (int again = 0; again < 64 && !is_in_subset(chance % count); again++)
                chance = mix(chance);
            return chance % count;
        case Rule::CountUp: return at.in_phase() % count;
        case Rule::CountDown: return count - 1 - at.in_phase() % count;
        case Rule::DiagonalUp: return (site.row + site.column) % count;
        case Rule::DiagonalDown: return count - 1 - (site.row + site.column) % count;
        case Rule::Extremes: return chance % 2 * (count - 1);
        case Rule::Rare: return mix(chance) % RARITY ? 0 : count - 1 - chance % ((count + 1) / 2);
        case Rule::Constant: return site.own_salt % count;
        case Rule::Highest: return count - 1;
        case Rule::Middle: return count / 2;
        case Rule::Lowest: return 0;
        default: return chance % count;
    }
}

// As `next_offset`, within the site's few levels and its kind of matrix.
inline Word shaped_offset(Site& site, const Position& at, Word count, Word zero) {
    if (site.matrix != Matrix::Any && site.row == site.column) return zero;
    if (site.levels < 2 || site.levels >= count) return next_offset(site, at, count, zero);
    Word step = site.is_spread ? (count - 1) / (site.levels - 1) : 1;
    return step * next_offset(site, at, site.levels, zero / step);
}
