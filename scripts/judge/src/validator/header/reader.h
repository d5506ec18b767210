// Runs a validator forwards, on an input that already exists.

// Which white space is removed first. A line always ends with LF alone.
enum class Tidying { AtEnds, AllSpare, None };

struct Reader final : Stream {
    std::string text;
    std::vector<int> numbers;  // For each line of `text`, its number in the file.
    size_t at = 0;
    std::vector<Pattern> patterns = std::vector<Pattern>(64);  // By their line in the source.

    Reader(Text file, Tidying tidying) {
        Text spare = tidying == Tidying::None ? "\r" : " \t\r\n";
        file = file.substr(0, file.find_last_not_of(spare) + 1);
        for (int number = 1; !file.empty(); number++) {
            Text line = take_until(file, '\n');
            line = line.substr(0, line.find_last_not_of(spare) + 1);
            if (tidying == Tidying::AllSpare && line.empty()) continue;
            for (char c : line) {
                if (tidying != Tidying::AllSpare || !is_blank(c))
                    text += c;
                else if (!text.empty() && !is_blank(text.back()))
                    text += ' ';
            }
            text += '\n';
            numbers.push_back(number);
        }
    }

    // A check that fails just after the end of a line is about that line.
    void report(End end, const std::string& reason) override {
        size_t line = std::count(text.begin(), text.begin() + (at > 0 ? at - 1 : 0), '\n');
        Number visible = at - std::count_if(text.begin(), text.begin() + at, is_blank);
        std::printf("\n%d %lld;", int(end), visible);
        if (!has_read_eof && line < numbers.size()) std::printf("line %d: ", numbers[line]);
        for (char c : reason) std::putchar(is_blank(c) ? ' ' : c);
    }

    [[noreturn]] void refuse_next(const std::string& wanted) {
        if (at == text.size()) stop(End::Refused, "expected " + wanted + ", but the input ends");
        std::string rest = text.substr(at, std::min(text.find('\n', at) - at, MOST_QUOTED));
        std::string found = text[at++] == '\n' ? "the end of the line" : "'" + rest + "'";
        stop(End::Refused, "expected " + wanted + ", found " + found);
    }

    [[noreturn]] static void refuse(Place place, std::string found, const std::string& fault) {
        std::string name(place.name.empty() ? "the value" : place.name);
        stop(End::Refused, name + " is '" + found.substr(0, MOST_QUOTED) + "', which " + fault);
    }

    std::string take_text(Extent extent, const char* wanted) {
        size_t end = text.find_first_of(extent == Extent::Line ? "\n" : " \t\r\n", at);
        if (at == text.size() || (end == at && extent == Extent::Token)) refuse_next(wanted);
        size_t start = std::exchange(at, end + (extent == Extent::Line));
        return text.substr(start, end - start);
    }

    Number integer(Number low, Number high, Place place) override {
        std::string token = take_text(Extent::Token, "an integer");
        // An unsigned number may be larger than any Number.
        if (high == LLONG_MAX && std::atof(token.c_str()) >= double(high)) stop(End::Unknown);
        if (Number value = to_integer(token); low <= value && value <= high) return value;
        refuse(place, token, "is not from " + std::to_string(low) + " to " + std::to_string(high));
    }

    double real(double low, double high, int, int, Place place) override {
        std::string token = take_text(Extent::Token, "a number");
        char* end;
        double value = std::strtod(token.c_str(), &end);
        if (!*end && low <= value && value <= high) return value;
        refuse(place, token, format("is not a number from %g to %g", low, high));
    }

    std::string string(Text source, Extent extent, Place place) override {
        Pattern& pattern = patterns[place.line % patterns.size()];
        pattern.become(source);
        std::string found = take_text(extent, extent == Extent::Line ? "a line" : "a word");
        if (!pattern.matches(found)) refuse(place, found, "does not match " + pattern.source);
        return found;
    }

    char peek(Place) override { return at < text.size() ? text[at] : EOF; }
    void character(char c) override {
        if (peek({}) != c) refuse_next(c == '\n' ? "the end of the line" : format("'%c'", c));
        at = std::min(at + 1, text.size());
    }
    void unread(char c) override {
        if (at == 0 || text[--at] != c) stop(End::Unknown);
    }
    void skip_blanks() override { at = std::min(text.find_first_not_of(" \t\n", at), text.size()); }
    bool is_at_eof(Place) override { return at == text.size(); }
    void end_of_file() override {
        if (at < text.size()) refuse_next("the end of the input");
    }
};
