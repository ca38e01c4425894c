//go:build unix

package cli

import (
	"os/exec"
	"syscall"
)

// endWithChildren gives the program a session of its own, so that stopping it
// stops what it started, and so that it cannot prompt on the terminal.
func endWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
