package harness

import (
	"context"

	"walkthrough/harness/internal/doctor"
	"walkthrough/surfaces"
)

// Check is one finding of Doctor.
type Check = doctor.Check

// Doctor checks the intake in dir, the browser, the target and each account's
// sign-in. It changes nothing on the target. The config's Intake is filled in.
func Doctor(ctx context.Context, dir string, config surfaces.Config) []Check {
	return doctor.Examine(ctx, dir, config)
}
