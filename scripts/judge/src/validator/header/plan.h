// A plan, as the toolkit sends it, and the trace of a site, as the toolkit gets it back.
// `plan.rs` and `fill.rs` explain these types. The enums there have the same order.

enum class Rule {
    Random, NonZero, Unequal, Ordered, Reversed, Shuffled, Cell, MixedTree, Tree, Path,
    Rising, Falling, Parent, Subset, Landmarks, CountUp, Extremes, Constant, Highest, Lowest,
    CountDown, Middle, Rare, DiagonalUp, DiagonalDown, Star, Parallel,
};
enum class Split { None, AfterFirst, Middle, BeforeLast };
enum class Matrix { Any, ZeroDiagonal, Symmetric };
enum class Kind { Number, Form, Length, Letter, Rounds };
enum class Role { Unknown, Value, Size, Cases };

constexpr Number WHOLE = LLONG_MAX;  // The reach that leaves a range whole.
constexpr Number LOWEST = -1;        // The reach that leaves only its lowest value.
constexpr int NO_SITE = -1;

template <class... Fields>
void take_fields(Text& rest, Fields&... fields) {
    ((fields = Fields(std::strtoll(take_until(rest, ' ').data(), nullptr, 10))), ...);
}

template <class... Fields>
void print_fields(Fields... fields) {
    for (Number field : {Number(fields)...}) std::printf("%lld ", field);
}

struct Site {
    // The plan.
    Word key = 0, salt = 0;
    Role role = Role::Unknown;
    Number reach = 0, margin = 0, nudge = 0;
    int limit = NO_SITE;
    bool ends = false, copies = false;
    Matrix matrix = Matrix::Any;
    Rule first = Rule::Random, second = Rule::Random;
    Split split = Split::None;
    Word levels = 0, length = 0;  // Zero stands for all the values, and for an unknown length.
    bool is_spread = false, is_per_line = false;
    bool is_swapped = false, is_mirrored = false, is_backwards = false;

    // The trace.
    std::string name = "";
    Kind kind = Kind::Number;
    int partner = NO_SITE;
    Number visits = 0, draws = 0, time = 0, line = -1, most_in_case = 0, most_in_line = 0;
    Number first_value = 0, peak = LLONG_MIN, low = 0, high = LLONG_MIN, first_high = 0;

    // The state of the try.
    Word own_salt = 0, shuffle = 0, random = 0;  // Only the first is the same for every seed.
    Number value = 0, rounds = 0;
    Word index = 0, row = 0, column = 0;  // These start again with each case.
    int outer = NO_SITE;                  // The nearest earlier site outside this site's loop.
    Word edge_round = 0, edges_before_round = 0;

    bool is_count() const { return role == Role::Size || role == Role::Cases; }

    void take_plan(Text& rest) {
        take_fields(rest, key, salt, role, reach, margin, nudge, limit, ends, copies, matrix);
        take_fields(rest, first, second, split, levels, length, is_spread, is_per_line);
        take_fields(rest, is_swapped, is_mirrored, is_backwards);
    }

    void print_trace() const {
        std::printf(";%s,", name.c_str());
        print_fields(key, kind, reach, partner, visits, draws, time, most_in_case, most_in_line);
        print_fields(line, first_value, peak, low, high, first_high);
    }
};
