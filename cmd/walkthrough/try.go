package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"walkthrough/harness"
	"walkthrough/internal/action"
	"walkthrough/planner"
)

func tryCommand(a *app) *cobra.Command {
	var options planner.Options
	var attempt planner.Attempt
	var reference bool
	cmd := &cobra.Command{
		Use:   "try LINE…",
		Short: "Do action lines on the target, with writes held back",
		Long: `Try does action lines as the Test account, then prints what became of each, what
was held back, and the page's controls as targets that a line can use. With no
lines it shows the Start page. It exits 1 if a line did not work.

It sends no write and starts no command, unless --write allows contained ones.`,
		Example: `  walkthrough try 'open /orders' 'click link "1042"'
  walkthrough try --gap G2 'click button "Cancel order"'
  walkthrough try --reference`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if reference {
				_, err := fmt.Fprint(a.stdout, action.Reference())
				return err
			}
			attempt.Lines = args
			return a.try(cmd.Context(), options, attempt)
		},
	}
	dirFlag(cmd, &options.Dir)
	cmd.Flags().StringVar(&attempt.Gap, "gap", "", "first do the lines that lead to this `GAP` in its step")
	cmd.Flags().BoolVar(&attempt.Write, "write", false, "let contained writes and commands through")
	cmd.Flags().BoolVar(&reference, "reference", false, "print the forms of the action language, and do nothing")
	a.jsonFlag(cmd)
	a.targetFlags(cmd)
	return cmd
}

func (a *app) try(ctx context.Context, options planner.Options, attempt planner.Attempt) error {
	return a.withPlanner(options, func(p *planner.Planner) error {
		if attempt.Write {
			release, err := harness.Lock(options.Dir)
			if err != nil {
				return err
			}
			defer release()
		}
		tried, err := p.Try(ctx, attempt)
		if err != nil {
			return err
		}
		if err := a.print(tried); err != nil || tried.FirstMiss() == nil {
			return err
		}
		return exitWith(1)
	})
}

// dirFlag adds -C to a command whose arguments are not a folder.
func dirFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVarP(dir, "dir", "C", ".", "the walkthrough's folder `DIR`")
}
