package ground

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// whenCommand holds the shapes that start a program.
func whenCommand() []shape {
	const (
		runs      = "(run|execute|invoke|call|type|enter|start|launch|issue|use) "
		argument  = " [argument|arg|flag|option] "
		arguments = " [with" + argument + "<val>" + argument + "|(with no|without [any]) (argument|arg|option)] "
		where     = "[(in|on|at|from) (terminal|shell|command line|console)]"
	)
	return []shape{
		plain("[<who1>] "+runs+"[command] [:] <text> [command]"+arguments+"[twice] "+where, runCommand),
		plain("<code>", runCommand),
		plain("[<who1>] <gloss> (with|via|using|by running) <code>", func(d *draft, m sentence.Match) bool {
			f, ok := readGloss(m["gloss"])
			return ok && !d.cast.knows(f.Verb) && (!f.Object.Named || words.Holds(m.Text("code"), f.Object.Name.Text)) && runCommand(d, m) &&
				(d.part != given || d.exitCheck(action.Is, 0))
		}),
	}
}

// givenCommand holds the shapes that say that a program is at hand.
func givenCommand() []shape {
	return []shape{
		plain("<token> [cli|tool|command|binary|program] be (installed|available|built|on path)", func(d *draft, m sentence.Match) bool { return d.allows(m.Text("token")) }),
	}
}

// allows reports whether the intake lets a step start a command line.
func (d *draft) allows(line string) bool {
	program, _, _ := strings.Cut(line, " ")
	return slices.ContainsFunc(d.Intake.Commands, func(c string) bool { return strings.HasPrefix(line+" ", c+" ") || strings.HasSuffix(c, "/"+program) })
}

var commandWords = words.StemSet("run execute command terminal shell")

func runCommand(d *draft, m sentence.Match) bool {
	written := slices.Concat(m["text"], m["code"])[0]
	line := strings.TrimPrefix(written.Text, "$ ")
	if !d.allows(line) {
		program, _, _ := strings.Cut(line, " ")
		return d.is.Tokens.Has(commandWords) && written.Kind == sentence.Code && d.miss("the intake's Allowed commands do not list `%s`", program)
	}
	if !strings.Contains(d.words, written.Text) && written.Raw != "" && written.Kind == sentence.Code && !m.Has("val") && !words.Holds(d.words, "again") {
		return false // the clause borrows the command from the one before
	}
	if _, known := d.cast.account(m["who1"], d.actor); m.Has("who1") && !known && !m["who1"][len(m["who1"])-1].In(people) {
		return false
	}
	extra := m["val"]
	if len(extra) > 0 && extra[0].Kind != sentence.Quote {
		line, extra = line+" "+extra[0].Text, nil
	}
	args, ok := shellWords(line)
	if !ok {
		return d.miss("a step starts one program without a shell, so pipes, redirections, wildcards and variables cannot be used")
	}
	for i, arg := range args {
		if args[i], ok = d.filledIn(arg.Plain()); !ok {
			return false
		}
	}
	if len(extra) > 0 {
		if strings.HasPrefix(extra[0].Text, "-") && strings.Contains(extra[0].Text, " ") {
			return d.miss("it is not clear whether %s is one argument; write the whole command in backticks", quoted(extra[0].Text))
		}
		args = append(args, literal(extra[0]))
	}
	run := action.Line{Verb: action.Run, Args: args}
	return d.settle() && d.add(run) && (!d.is.Tokens.Has(words.NewSet("twice")) || d.add(run))
}

// wildcard is an argument that a shell would turn into file names.
var wildcard = regexp.MustCompile(`^[^-=:]*\*`)

// shellWords splits a command line that asks nothing of a shell but quoting.
func shellWords(line string) ([]action.Text, bool) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(file.Stmts) != 1 {
		return nil, false
	}
	call, simple := file.Stmts[0].Cmd.(*syntax.CallExpr)
	if !simple || len(call.Assigns) > 0 || len(file.Stmts[0].Redirs) > 0 || file.Stmts[0].Background {
		return nil, false
	}
	syntax.Walk(call, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.ParamExp, *syntax.CmdSubst, *syntax.ArithmExp, *syntax.ProcSubst, *syntax.ExtGlob:
			simple = false
		}
		return simple
	})
	if !simple || slices.ContainsFunc(call.Args, func(w *syntax.Word) bool { return wildcard.MatchString(w.Lit()) || strings.HasPrefix(w.Lit(), "~") }) {
		return nil, false
	}
	plain, err := expand.Fields(&expand.Config{}, call.Args...)
	args := make([]action.Text, len(plain))
	for i, arg := range plain {
		args[i] = action.Literal(arg)
	}
	return args, err == nil && len(args) > 0
}

var lookingCommands = words.NewSet("list ls show get status info version help search find describe view print count log diff inspect --version -V --help -h")

// onlyReads reports whether a command's own words say that it only looks.
func onlyReads(args []action.Text) bool {
	var plain []string
	for _, arg := range args[1:] {
		plain = append(plain, arg.Plain())
	}
	if slices.Contains(plain, "--help") {
		return true
	}
	changes := words.LooksLikeAction(strings.Join(plain, " ")) || anyIn(creating, words.Stems(strings.Join(plain, " "))) || anyIn(editing, words.Stems(strings.Join(plain, " ")))
	return !changes && slices.ContainsFunc(plain[:min(len(plain), 2)], func(arg string) bool { return lookingCommands[arg] })
}
