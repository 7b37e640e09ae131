package confine

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
)

// Landlock holds the process that asks for it, and the warden must stay free. So a turnkey asks, and then becomes the program.
const wardenName, turnkeyName = "bridgefuzz-warden", "bridgefuzz-turnkey"

// homes has another path to a cell's home. It is the same in each, since a provider can make a default of it, on which
// two cells must agree.
var homes = map[Means]string{Namespaces: "/.home", Landlock: "/proc/self/cwd"}

// systemFiles are all that a program may read outside its home.
var systemFiles = []string{"/dev/urandom", "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo"}

// Any executable that can confine a program, a test's too, is its own warden and turnkey.
func init() {
	var err error
	switch {
	case len(os.Args) == 4 && os.Args[0] == wardenName:
		err = ward(Dir(os.Args[1]), os.Args[2], Means(os.Args[3]))
	case len(os.Args) == 4 && os.Args[0] == turnkeyName:
		if err = lockIn(Dir(os.Args[1]), os.Args[2], os.Args[3]); err == nil {
			err = syscall.Exec(os.Args[2], os.Args[2:3], os.Environ())
		}
	default:
		return
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// ward runs the program until it ends or the lifeline closes. With no program it only builds the cell.
func ward(dir Dir, program string, means Means) (err error) {
	const lifelineFD = 3
	syscall.CloseOnExec(lifelineFD)
	signal.Ignore(syscall.SIGPIPE) // our reader may be gone, and the folder must still go
	cmd := &exec.Cmd{Path: program, Dir: dir.home(), Stdout: os.Stdout, Stderr: os.Stderr, SysProcAttr: &syscall.SysProcAttr{Setpgid: true}}
	defer func() {
		if unmount(dir) == nil { // or what is mounted there would be removed too
			_ = os.RemoveAll(string(dir))
		}
	}()
	if err = os.Mkdir(dir.home(), 0o700); err == nil && means == Namespaces {
		cmd.SysProcAttr.Chroot, err = isolate(dir, program)
	}
	if err == nil && program == "" && means == Landlock {
		return lockIn(dir, "", "127.0.0.1:1")
	} else if err != nil || program == "" {
		return err
	}
	refuser, err := refuse(dir)
	if err != nil {
		return err
	}
	cmd.Env = append(os.Environ(), environment(dir.home(), refuser)...)
	if cmd.Env = append(cmd.Env, "HOME="+cmp.Or(homes[means], dir.home())); means == Landlock {
		cmd.Path, cmd.Args = "/proc/self/exe", []string{turnkeyName, string(dir), program, refuser}
	}
	var printed io.Reader
	if os.Getenv(relayVariable) != "" {
		cmd.Stdout = nil
		printed, err = cmd.StdoutPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	kill := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	defer kill()
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineFD, "lifeline"))
		kill()
	}()
	if printed != nil {
		if err := relay(dir, printed); err != nil {
			return err
		}
	}
	return cmd.Wait()
}

// refuse starts the listener that counts and refuses every request. With no answer at all a provider retries for minutes.
func refuse(dir Dir) (address string, err error) {
	count, err := os.OpenFile(dir.refusals(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return "", err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { // it serves until we exit
			_, _ = count.Write([]byte{'.'})
			http.Error(w, "bridgefuzz lets no request out", http.StatusForbidden)
		}))
	}()
	return listener.Addr().String(), nil
}

// environment sends every request to the refuser. The clouds' libraries pass over the proxy for their metadata.
func environment(home, refuser string) []string {
	url := "http://" + refuser
	env := []string{
		"TMPDIR=" + home, "PATH=" + home,
		"AWS_EC2_METADATA_DISABLED=true", "AWS_EC2_METADATA_SERVICE_ENDPOINT=" + url,
		"GCE_METADATA_HOST=" + refuser, "GCE_METADATA_IP=" + refuser,
		"ARM_USE_MSI=false", "ARM_USE_CLI=false", "ARM_MSI_ENDPOINT=" + url, "MSI_ENDPOINT=" + url,
	}
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"} {
		env = append(env, name+"="+url, strings.ToLower(name)+"="+url)
	}
	return env
}
