// Runs a validator backwards: each read chooses a value by the plan, writes it and returns it.

constexpr Number OPEN_LENGTH = 10'000'000;  // The longest string for `+` and `*` in a pattern.
constexpr int MOST_DRAWS = 20;              // For a string that is not the closing line.

struct Writer final : Stream {
    Sites sites;
    std::string text;
    Number tokens = 0;          // On this line.
    int last_number = NO_SITE;  // The site of the previous token on this line, if it is a number.
    bool is_closing = false;    // This line ends a loop, as "0 0" does.
    bool needs_blank = false;   // A token has just ended.
    bool has_ended = false, has_peeked = false;
    char peeked = 0;

    // From the examples: the closing line, their letters, and each line with its number.
    Text closing_line, example_letters;
    std::vector<std::pair<Number, Text>> examples;
    // For each site, its pattern and the strings of the examples that match it.
    std::vector<std::pair<Pattern, std::vector<Text>>> patterns;

    // `request` in `protocol.rs` writes this text.
    explicit Writer(Text request) {
        take_fields(request, sites.seed, sites.new_reach, sites.most_bytes);
        while (!take(request, '\n')) sites.all.emplace_back().take_plan(request);
        closing_line = take_until(request, '\n');
        example_letters = take_until(request, '\n');
        while (!request.empty()) {
            Number number = std::atoll(take_until(request, ' ').data());
            examples.push_back({number, take_until(request, '\n')});
        }
    }

    void report(End end, const std::string&) override {
        if (end == End::Valid) std::fwrite(text.data(), 1, text.size(), stdout);
        std::putchar('\n');
        print_fields(end, text.size(), sites.time, checks, passed.count(), has_peeked);
        for (const Site& site : sites.all) site.print_trace();
    }

    void write(Text more) {
        if (more.empty()) return;
        if (has_ended || (needs_blank && !is_blank(more[0]))) stop(End::Refused);
        needs_blank = false;
        peeked = 0;
        text += more;
        if (Number(text.size()) > sites.most_bytes) stop(End::TooLong);
        if (more[0] != '\n') return;
        sites.line++;
        sites.pair_rule = Rule::Random;
        tokens = 0;
        last_number = NO_SITE;
        is_closing = false;
    }

    void write_token(Text token) {
        if (token.empty() || std::any_of(token.begin(), token.end(), is_blank)) stop(End::Refused);
        write(token);
        needs_blank = true;
        tokens++;
    }

    // The part of a line of the examples that a read would take here.
    Text part_of(Text line, Extent extent) const {
        if (extent == Extent::Line) return line;
        for (Number i = 0; i < tokens && !line.empty(); i++) take_until(line, ' ');
        return take_until(line, ' ');
    }

    // Visits the site of a number or a string, which may start the closing line.
    int start_read(Place place, Kind kind) {
        int id = sites.visit(sites.find(key_of(place), kind, place.name));
        if (kind == Kind::Number && last_number != NO_SITE && sites[last_number].partner == NO_SITE)
            sites[last_number].partner = id;
        last_number = kind == Kind::Number ? id : NO_SITE;
        is_closing |= sites[id].ends && sites.is_last_round(id);
        return id;
    }

    Number choose_number(Number low, Number high, Place place) {
        int id = start_read(place, Kind::Number);
        if (!is_closing || low > high) return sites.choose(id, low, high);
        // Without an example, the guess for the closing line is -1 or 0.
        std::string token(part_of(closing_line, Extent::Token));
        return std::clamp(token.empty() ? -(low == -1) : std::atoll(token.c_str()), low, high);
    }

    Number integer(Number low, Number high, Place place) override {
        Number value = choose_number(std::max(low, -LLONG_MAX), high, place);
        write_token(std::to_string(value));
        return value;
    }

    double real(double low, double high, int fewest, int most, Place place) override {
        int digits = std::max(fewest, std::min(most, 3));
        double unit = std::pow(10, std::min(digits, 6));
        Number lowest = std::ceil(std::clamp(low, -1e12, 1e12) * unit);
        Number highest = std::floor(std::clamp(high, -1e12, 1e12) * unit);
        std::string token = format("%.*f", digits, choose_number(lowest, highest, place) / unit);
        double value = std::atof(token.c_str());
        if (value < low || value > high) stop(End::Refused);
        write_token(token);
        return value;
    }

    // "Anything but" rarely means anything, so it gets the letters of the examples.
    // A space goes in the middle, so that the lowest and the highest letter are visible.
    void choose_letters(Part& part, Extent extent) const {
        for (char c = '!'; c <= '~'; c++)
            if (part.allows[int(c)] && (!part.is_negated || example_letters.find(c) != Text::npos))
                part.letters += c;
        if (part.allows[int(' ')] && !part.is_negated && extent == Extent::Line)
            part.letters.insert(part.letters.size() / 2, " ");
    }

    // Chooses a form, and then a length and the letters for each of its parts.
    std::string invent_string(int id, Pattern& pattern, Extent extent, Text name) {
        std::string made;
        Number form = sites.choose(id, 0, pattern.forms.size() - 1);
        Word key = sites[id].key + (form << 20);
        for (Part& part : pattern.forms[form]) {
            if (part.letters.empty()) choose_letters(part, extent);
            key += 2;
            Number length = part.fewest, count = part.letters.size();
            if (part.fewest != part.most) {
                Number fewest = std::max<Number>(part.fewest, pattern.forms[form].size() == 1);
                Number most = std::min(part.most, OPEN_LENGTH);
                length = sites.choose_at(key, Kind::Length, name, fewest, most);
            }
            if (length > sites.most_bytes) stop(End::TooLong);
            if (count == 1) {
                made.append(length, part.letters[0]);
                sites.time += length;
                continue;
            }
            int letter = sites.find(key + 1, Kind::Letter, name);
            sites[letter].outer = id;
            for (Number i = 0; i < length; i++)
                made += part.letters[sites.choose(sites.visit(letter), 0, count - 1)];
        }
        return made;
    }

    std::string string(Text source, Extent extent, Place place) override {
        int id = start_read(place, Kind::Form);
        if (int(patterns.size()) <= id) patterns.resize(id + 1);
        auto& [pattern, copies] = patterns[id];
        if (pattern.become(source) && sites[id].copies && copies.empty()) {
            for (auto [number, line] : examples)
                if (number >= sites.line && pattern.matches(part_of(line, extent)))
                    copies.push_back(part_of(line, extent));
            std::sort(copies.begin(), copies.end());  // Then rising values go through each command.
        }

        Text closing = part_of(closing_line, extent);
        std::string made(closing);
        // Drawing the closing line by chance would end the input too soon.
        int draws = sites[id].ends ? MOST_DRAWS : 1;
        if (is_closing && !closing.empty() && pattern.matches(closing)) draws = 0;
        while (draws-- > 0 && made == closing)
            made = sites[id].copies ? std::string(copies[sites.choose(id, 0, copies.size() - 1)])
                                    : invent_string(id, pattern, extent, place.name);
        if (!pattern.matches(made)) stop(End::Refused);
        extent == Extent::Token ? write_token(made) : write(made);
        if (extent == Extent::Line) write("\n");
        return made;
    }

    // What lies ahead is only a guess, because a later read may write something else.
    // So the toolkit also runs the validator forwards on an input that `has_peeked`.
    char peek(Place place) override {
        has_peeked = true;
        if (has_ended || peeked) return has_ended ? EOF : peeked;
        // The code before that of a space stands for a line break.
        char c = sites.choose_at(key_of(place), Kind::Form, "", ' ' - 1, needs_blank ? ' ' : '~');
        return peeked = c < ' ' ? '\n' : c;
    }
    void character(char expected) override { write(Text(&expected, 1)); }
    void unread(char c) override {
        if (!has_peeked || text.empty() || text.back() != c) stop(End::Unknown);
        text.pop_back();
        peeked = c;
    }
    void skip_blanks() override {
        has_peeked = true;
        if (needs_blank && !has_ended) write("\n");
    }
    bool is_at_eof(Place place) override {
        has_peeked = true;
        if (has_ended || peeked) return has_ended;
        int id = sites.visit(sites.find(key_of(place), Kind::Form, ""));
        return has_ended = sites.is_last_round(id);
    }
};
