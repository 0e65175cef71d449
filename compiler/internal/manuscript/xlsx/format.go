package xlsx

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

// A format is a number format (ECMA-376, part 1, 18.8.31), such as [>=100]0" gp";0" sp".
// excelize knows no conditions, no section for zero and no words around General, and takes
// digits in quotation marks for places. So it is asked only for the digits of one section.
type format []section

// A section is what stands between two semicolons.
type section struct {
	// operator and bound are the condition under which it is used, if it has one.
	operator string
	bound    float64
	// digits says how the number is shown, and before and after are the words around it.
	before, digits, after string
	isDate, isForText     bool
	source                string
}

var (
	formatToken = lazy.Regexp(`(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]|general|e[-+]|/[1-9]\d*|.`)
	condition   = lazy.Regexp(`^\[(<=|>=|<>|<|>|=) *(-?[\d.]+)\]$`)
	currency    = lazy.Regexp(`^\[\$([^-\]]*)`)
	digitToken  = lazy.Regexp(`^(?i:[0#?]|general|e[-+])$`)
	dateToken   = lazy.Regexp(`^(?i:[dmyhs]|\[(?:h+|m+|s+)\])$`)
	fraction    = lazy.Regexp(`^(?:([#0?,]+)((?:\\.)+))?[#0?]+/([#0?]+|\d+)$`)
)

func readFormat(code string) (f format) {
	var tokens []string
	for _, token := range append(formatToken.FindAllString(code, -1), ";") {
		if token == ";" {
			f, tokens = append(f, readSection(tokens)), nil
		} else {
			tokens = append(tokens, token)
		}
	}
	if len(f) > 3 || f[len(f)-1].isForText {
		f = f[:min(len(f)-1, 3)]
	}
	// Without conditions, the sections are for positive numbers, negative ones and zero.
	if len(f) == 2 && f[0].operator+f[1].operator == "" {
		f[0].operator, f[1].operator = ">=", "<"
	} else if len(f) == 3 {
		f[0].operator, f[1].operator = cmp.Or(f[0].operator, ">"), cmp.Or(f[1].operator, "<")
	}
	return f
}

func readSection(tokens []string) section {
	s := section{source: strings.Join(tokens, "")}
	words := "" // since the last sign that shows the number
	for i, token := range tokens {
		nextIsDigit := i+1 < len(tokens) && digitToken.MatchString(tokens[i+1])
		joined := s.digits != "" && words == ""
		switch stated := condition.FindStringSubmatch(token); {
		case stated != nil:
			s.operator, s.source = stated[1], strings.Replace(s.source, token, "", 1)
			s.bound, _ = strconv.ParseFloat(stated[2], 64) // 0 if it is no number
		case dateToken.MatchString(token):
			s.isDate = true
		case token == "@":
			s.isForText = true
		case digitToken.MatchString(token), token == "." && (joined || nextIsDigit), joined && token == ",",
			joined && token[0] == '/' && (token != "/" || nextIsDigit), token == "%" && s.digits != "":
			if s.digits == "" {
				s.before, words = words, ""
			}
			for _, letter := range words {
				s.digits += `\` + string(letter)
			}
			s.digits, words = s.digits+token, ""
		default:
			words += literal(token)
		}
	}
	s.after = words
	return s
}

// literal returns what a token shows, whatever the number.
func literal(token string) string {
	switch token[0] {
	case '"':
		return strings.Trim(token, `"`)
	case '\\':
		return token[1:]
	case '_', '*': // padding
		return ""
	case '[': // a currency, a language or a colour
		if sign := currency.FindStringSubmatch(token); sign != nil {
			return sign[1]
		}
		return ""
	}
	return token
}

func (s section) takes(value float64) bool {
	order := cmp.Compare(value, s.bound)
	return s.operator == "" || strings.Contains(s.operator, []string{"<", "=", ">"}[order+1])
}

// show returns a number as a cell of this format shows it. It calls plain to show it in a format with one section.
func (f format) show(value float64, plain func(value float64, code string) string) string {
	for _, s := range f {
		if !s.takes(value) {
			continue
		}
		if s.isDate {
			return plain(value, s.source)
		}
		digits, sign := s.showDigits(math.Abs(value), plain), ""
		// A section that takes only negative numbers says so in its own way.
		if onlyNegative := s.bound <= 0 && !s.takes(0) && !s.takes(1); value < 0 && !onlyNegative && strings.ContainsAny(digits, "123456789") {
			sign = "-"
		}
		return sign + s.before + digits + s.after
	}
	return plain(value, "General")
}

func (s section) showDigits(value float64, plain func(float64, string) string) string {
	parts := fraction.FindStringSubmatch(s.digits)
	if s.digits == "" || value == 0 && parts == nil && strings.Trim(s.digits, "#?,") == "" {
		return ""
	} else if parts == nil {
		return plain(value, strings.ReplaceAll(s.digits, "?", "#"))
	}
	wholeDigits, between := parts[1], strings.ReplaceAll(parts[2], `\`, "")
	above, below := asFraction(value, parts[3])
	switch whole := math.Floor(above / below); {
	case above == whole*below:
		return fmt.Sprintf("%.0f", whole)
	case wholeDigits == "" || whole == 0 && !strings.Contains(wholeDigits, "0"):
		return fmt.Sprintf("%.0f/%.0f", above, below)
	default:
		return fmt.Sprintf("%.0f%s%.0f/%.0f", whole, between, above-whole*below, below)
	}
}

// asFraction returns the nearest fraction whose denominator is the one given, such as 8, or fits its places, such as ??.
func asFraction(value float64, denominator string) (above, below float64) {
	if fixed, _ := strconv.ParseFloat(denominator, 64); fixed > 0 {
		return math.Round(value * fixed), fixed
	}
	const mostPlaces = 4
	above, below = math.Round(value), 1
	for next, end := 2.0, math.Pow10(min(len(denominator), mostPlaces)); next < end && math.Abs(above/below-value) > 1e-9; next++ {
		if math.Abs(math.Round(value*next)/next-value) < math.Abs(above/below-value)-1e-12 {
			above, below = math.Round(value*next), next
		}
	}
	return above, below
}
