// The sites of one try: where each is in its loop, and which value it chooses there.

constexpr Number OPEN_ROUNDS = 100'000;  // The bound of a loop that has no count.
constexpr Number FIRST_LENGTH = 7;       // Above the first numbers, to equal none of them by luck.
constexpr Word USUAL_LOOP = 100;         // The guess for a loop's length, before any size is known.

// `high - low`, which may not fit in a Number.
inline Word span(Number low, Number high) { return Word(high) - Word(low); }

// A helper function reads different things on one line of source, so the name counts too.
// Its digits do not, because they are often an index.
inline Word key_of(Place place) {
    Word key = place.line;
    for (char c : place.name)
        if (c < '0' || c > '9') key = key * 131 + c;
    return mix(key);
}

struct Sites {
    std::vector<Site> all;
    Word seed = 0;
    Number new_reach = 0, most_bytes = 0;
    Number time = 0;     // Counts the visits.
    Number line = 0;     // Counts the lines of the input.
    Number longest = 0;  // The largest size so far.
    Rule pair_rule = Rule::Random;  // Another rule means that `partner` decides the next number.
    Number partner = 0;

    Site& operator[](int id) { return all[id]; }

    // A new site gets the same plan as from `Site::new` in `plan.rs`.
    int find(Word key, Kind kind, Text name) {
        int id = 0, count = all.size();
        while (id < count && all[id].key != key) id++;
        if (id == count) {
            Site& site = all.emplace_back(Site{key, seed, Role::Unknown, new_reach});
            site.ends = id == 0;  // If the very first read repeats, its loop has no count.
            if (kind == Kind::Length) site.role = Role::Size, site.reach = FIRST_LENGTH;
            if (kind == Kind::Rounds) site.role = Role::Cases, site.reach = 0;
        }
        if (Site& site = all[id]; site.visits == 0) {
            site.kind = kind;
            site.name = name.substr(0, name.find_first_of(";\n[(0123456789"));
            // Not from the key, because compilers give different lines to a call that has several.
            site.own_salt = mix(site.salt + GOLDEN * id);
            site.random = site.shuffle = mix(site.own_salt + mix(seed));
        }
        return id;
    }

    // Counts a visit, and returns `id`. A site that was not read between two visits is outside
    // this site's loop. When that site is read again, a new case has begun.
    int visit(int id) {
        Site& site = all[id];
        if (time > 2 * most_bytes) stop(End::TooLong);
        bool is_new_case = site.visits == 0, is_new_line = site.line != line;
        if (site.visits > 0 && site.kind == Kind::Letter) {
            const Site& form = all[site.outer];
            is_new_case = form.index == 0 && form.time > site.time;
        } else if (site.visits > 0) {
            for (int other = id - 1; other > site.outer; other--)
                if (all[other].visits > 0 && all[other].time < site.time) site.outer = other;
            is_new_case = site.outer != NO_SITE && all[site.outer].time > site.time;
        }
        site.index = is_new_case ? 0 : site.index + 1;
        site.row = is_new_case ? 0 : site.row + is_new_line;
        site.column = is_new_case || is_new_line ? 0 : site.column + 1;
        site.most_in_case = std::max<Number>(site.most_in_case, site.index + 1);
        site.most_in_line = std::max<Number>(site.most_in_line, site.column + 1);
        site.visits++;
        site.time = ++time;
        site.line = line;
        return id;
    }

    // Whether a loop that has no count should end at this visit of one of its sites.
    // The number of rounds has a site of its own. It is chosen only once the loop has repeated.
    bool is_last_round(int id) {
        if (all[id].index == 1)
            all[id].rounds = choose_at(all[id].key - 1, Kind::Rounds, "rounds", 1, OPEN_ROUNDS);
        return all[id].index > 0 && Number(all[id].index) == all[id].rounds;
    }

    // Narrows a range to the part that the plan allows.
    void narrow(const Site& site, Number& low, Number& high) const {
        bool is_count = site.is_count();
        if (site.limit != NO_SITE) high = std::clamp(all[site.limit].value, low, high);
        if (site.limit != NO_SITE && site.kind == Kind::Length) low = high;
        if (site.reach == LOWEST) high = low;
        // A value that may be an index into the input keeps its whole range.
        if (site.reach != WHOLE && (is_count || high > longest)) {
            Number centre = std::clamp<Number>(is_count, low, high);
            if (span(centre, high) > Word(site.reach)) high = centre + site.reach;
            if (span(low, centre) > Word(site.reach) && !is_count) low = centre - site.reach;
        }
        high -= std::min<Word>(site.margin, span(low, high));
        if (!is_count) low += std::min<Word>(site.margin, span(low, high));
    }

    // The value that a site wants. The caller moves it into low..=high.
    Number wanted_value(int id, Number low, Number high) {
        Site& site = all[id];
        Rule earlier_rule = std::exchange(pair_rule, Rule::Random);
        if (earlier_rule != Rule::Random && site.kind == Kind::Number && !site.is_count()) {
            if (earlier_rule != Rule::Cell) return partner;
            return low + partner % (std::min<Word>(span(low, high), site.reach) + 1);
        }
        narrow(site, low, high);
        Word count = span(low, high) + 1;
        Position at(site, longest > 0 ? longest : std::min(count, USUAL_LOOP));

        // Anything might be a size, and a size of 1 would hide most checks. So it starts high.
        if (site.draws == 1 && at.rule == Rule::Random && site.role != Role::Value) {
            if (site.is_count()) return high;
            if (site.kind == Kind::Number) return high - site.own_salt % (count - count / 2);
        }
        if (!is_pair(at.rule))
            return low + shaped_offset(site, at, count, span(low, std::clamp(0LL, low, high)));
        // In `u = readInt(1, n - 1); v = readInt(u + 1, n)`, only v shows the last vertex.
        bool is_edge = at.rule > Rule::MixedTree && site.partner != NO_SITE;
        if (is_edge && span(high, all[site.partner].high) == 1) count++;
        if (site.partner == id) at.index /= 2, at.length = (at.length + 1) / 2;  // It reads both.
        auto [first, second] = next_pair(site, at, count);
        if (site.is_mirrored) first = count - 1 - first, second = count - 1 - second;
        if (site.is_swapped) std::swap(first, second);
        pair_rule = at.rule;
        partner = at.rule == Rule::Cell ? second : low + second;
        return low + first;
    }

    // Chooses for a site that has just been visited.
    Number choose(int id, Number low, Number high) {
        if (low > high) stop(End::Refused);
        Site& site = all[id];
        site.draws++;
        Number value = std::clamp(wanted_value(id, low, high), low, high);
        if (site.draws == 1) {
            value = site.first_value = std::clamp<Number>(Word(value) + site.nudge, low, high);
            site.first_high = high;
        }
        site.peak = std::max(site.peak, value);
        if (high > site.high) site.low = low, site.high = high;
        if (site.role == Role::Size) longest = std::max(longest, value);
        return site.value = value;
    }

    Number choose_at(Word key, Kind kind, Text name, Number low, Number high) {
        return choose(visit(find(key, kind, name)), low, high);
    }
};
