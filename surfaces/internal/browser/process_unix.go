//go:build unix

package browser

import (
	"os"
	"os/exec"
	"syscall"
)

// Chromium exits when its pipe closes, even if we were killed. The shell round
// it then removes the profile, once more after the helper processes have gone.
const runThenClean = `"$@"; exec 3<&- 4>&-; PATH=$PATH:/bin:/usr/bin; rm -rf -- "$0"; sleep 1; rm -rf -- "$0"`

// Chromium makes a socket in TMPDIR, and a socket's path is short.
const longestTempDir = 55

func (p *process) command(binary string, flags []string, ends [2]*os.File) (*exec.Cmd, error) {
	cmd := exec.Command("/bin/sh", append([]string{"-c", runThenClean, p.profile.dir, binary}, flags...)...)
	cmd.ExtraFiles = ends[:]
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if len(p.profile.dir) <= longestTempDir {
		cmd.Env = append(os.Environ(), "TMPDIR="+p.profile.dir)
	}
	return cmd, nil
}

func (p *process) kill() {
	select {
	case <-p.exited:
	default:
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) // it may have just exited
	}
}
