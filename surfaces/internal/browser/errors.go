package browser

import (
	"errors"
	"regexp"

	"walkthrough/internal/result"
	"walkthrough/surfaces/internal/miss"
)

func missing(format string, args ...any) error { return miss.New(result.Missing, format, args...) }

func obstructed(format string, args ...any) error {
	return miss.New(result.Obstructed, format, args...)
}

// withheld matches the script's reasons that say the page does not offer a control. With any other, it is the tool that fell short.
var withheld = regexp.MustCompile(`^(is disabled|is no longer shown|has no option |has the option )`)

// unusable is the error of a control that never became ready, for the reason that the script gave.
func unusable(control any, wait string) error {
	if withheld.MatchString(wait) {
		return missing("%s %s", control, wait)
	}
	return obstructed("%s %s", control, wait)
}

func unclear(format string, args ...any) error { return miss.Unclear(format, args...) }

var (
	errBrowserGone = errors.New("the browser has stopped")
	errCrashed     = errors.New("the browser's tab crashed")
	errClosed      = errors.New("the browser's tab was closed")
	errHung        = errors.New("the page does not answer")

	// errMoved means that a document went away under a call, which can be made again.
	errMoved = errors.New("the page changed while it was being read")
	// errDialog means that a confirm or prompt holds the page still.
	errDialog = errors.New("the browser's dialog is open")
)
