package main

import (
	"context"

	"github.com/spf13/cobra"

	"walkthrough/planner"
)

func surveyCommand(a *app) *cobra.Command {
	var options planner.Options
	cmd := &cobra.Command{
		Use:   "survey [DIR]",
		Short: "Print what the planner can see of the target",
		Long: `Survey lists the target's pages, controls, forms and records for each account, its
API operations, and the help of its allowed commands. It visits one page of each
kind, those that the spec speaks of first, and clicks buttons only in a tab from
which nothing can leave. It sends no write.`,
		Example: `  walkthrough survey
  walkthrough survey checkout --json`,
		Args: optionalDir,
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Dir = dirOf(args)
			return a.survey(cmd.Context(), options)
		},
	}
	cmd.Flags().StringVar(&options.Spec, "spec", "", "let this spec `FILE` lead the survey")
	a.jsonFlag(cmd)
	a.targetFlags(cmd)
	return cmd
}

func (a *app) survey(ctx context.Context, options planner.Options) error {
	return a.withPlanner(options, func(p *planner.Planner) error {
		report, err := p.Survey(ctx)
		if err != nil {
			return err
		}
		return a.print(report)
	})
}
