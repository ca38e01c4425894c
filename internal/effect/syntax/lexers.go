package syntax

import "github.com/alecthomas/chroma/v2"

// The lexers only tell comments, strings and patterns from code. Chroma's own
// are made to colour text: they lose their place in Ruby's <<~ heredocs, C#'s
// raw strings, nested templates and JSX, after which code would pass for a string.
var lexers = map[Language]chroma.Lexer{
	Go:   newLexer("`", comment(slashes), text(double), text(single), text("`[^`]*`")),
	Java: newLexer("", comment(slashes), text(tripleDouble), text(double), text(single)),
	JavaScript: newLexer("`", comment(`(?<!\w:)`+slashes), text(double), text(single), text(template(3)),
		pattern(`(?<=(?:^|[=(,:\[!&|?{;]|=>|\breturn|\bcase)[ \t]*)`+slashed)),
	CSharp: newLexer("#", comment(slashes+`|#.*`), text(`("{3,})[\s\S]*?\1`), text(`(?<=@\$?)"(?>[^"]+|"")*"`),
		text(`(?<=\$)"(?>\\.|\{\{|\{(?>[^{}"\n]+|`+double+`)*\}|[^"\\\n])*"`), text(double), text(single)),
	Python: newLexer("#", comment(`#.*`), text(tripleDouble), text(`'''(?>\\[\s\S]|[^'\\]+|'(?!''))*'''`), text(double), text(single)),
	PHP: newLexer("#<?", comment(slashes+`|#(?!\[).*|\?>[\s\S]*?(?:<\?(?:php|=)|\z)|<\?php`), text(longDouble), text(longSingle),
		text(`<<<[ \t]*['"]?(\w+)['"]?\n[\s\S]*?^[ \t]*\1\b`)),
	Ruby: newLexer("#<%=", comment(`#.*|^=begin[\s\S]*?^=end`), text(longSingle),
		text(`"(?>\\[\s\S]|#\{(?>[^{}"]+|`+double+`|\{[^{}]*\})*\}|[^"\\])*"`),
		text(`(?<![\w)\]])%[qQwWi]?(?:\((?>[^()]+|\([^()]*\))*\)|\[[^\]]*\]|\{(?>[^{}]+|\{[^{}]*\})*\})`),
		pattern(`%r\{(?>[^{}]+|\{[^{}]*\})*\}[a-z]*|(?<=(?:^|[=(,\[!&|?{;~])[ \t]*|\w )(?!/[ =])`+slashed),
		chroma.Rule{
			Pattern: `(<<[~-]?['"]?)([A-Z][A-Z_0-9]*)(['"]?)(.*\n)([\s\S]*?^[ \t]*\2$)`,
			Type:    chroma.ByGroups(chroma.Comment, chroma.String, chroma.Comment, chroma.UsingSelf("root"), chroma.Comment),
		}),
}

const (
	slashes      = `(?://.*|/\*[\s\S]*?\*/)`
	double       = `"(?>\\[\s\S]|[^"\\\n]+)*"`
	single       = `'(?>\\[\s\S]|[^'\\\n]+)*'`
	longDouble   = `"(?>\\[\s\S]|[^"\\]+)*"`
	longSingle   = `'(?>\\[\s\S]|[^'\\]+)*'`
	tripleDouble = `"""(?>\\[\s\S]|[^"\\]+|"(?!""))*"""`
	slashed      = `/(?>\\.|\[(?>\\.|[^\]\\\n])*\]|[^/\\\n])+/[a-z]*`
)

// template matches a JavaScript template with others inside it, to a depth.
func template(depth int) string {
	inner := ""
	if depth > 0 {
		inner = "|" + template(depth-1)
	}
	code := "[^{}`]+" + inner
	return "`(?>\\\\[\\s\\S]|\\$\\{(?>" + code + "|\\{(?>" + code + ")*\\})*\\}|[^`\\\\$]+|\\$)*`"
}

func comment(p string) chroma.Rule { return chroma.Rule{Pattern: p, Type: chroma.Comment} }
func text(p string) chroma.Rule    { return chroma.Rule{Pattern: p, Type: chroma.String} }
func pattern(p string) chroma.Rule { return chroma.Rule{Pattern: p, Type: chroma.StringRegex} }

// newLexer makes a lexer of rules that start with a quote, a slash or one of starts.
func newLexer(starts string, rules ...chroma.Rule) chroma.Lexer {
	root := append([]chroma.Rule{{Pattern: `[^"'/` + starts + `]+`, Type: chroma.Text}}, rules...)
	root = append(root, chroma.Rule{Pattern: `[\s\S]`, Type: chroma.Text})
	return chroma.MustNewLexer(&chroma.Config{}, func() chroma.Rules { return chroma.Rules{"root": root} })
}
