//go:build !unix

package cli

import "os/exec"

// endWithChildren leaves the default, which stops the program alone.
func endWithChildren(*exec.Cmd) {}
