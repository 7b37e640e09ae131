package confine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// askForNamespaces starts the warden with no network, with mounts of its own, and as the first process of its
// namespace, so that none outlives it.
func askForNamespaces(attributes *syscall.SysProcAttr) {
	const someone = 1000 // not root, who would keep every capability
	attributes.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNET | unix.CLONE_NEWNS | unix.CLONE_NEWPID
	attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: someone, HostID: os.Getuid(), Size: 1}}
	attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: someone, HostID: os.Getgid(), Size: 1}}
	attributes.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_NET_ADMIN, unix.CAP_SYS_CHROOT}
}

func (d Dir) root() string { return filepath.Join(string(d), "root") }

// isolate returns a root that holds only the program, the system's files and the cell's home, each at its own path.
func isolate(dir Dir, program string) (root string, err error) {
	root = dir.root()
	if err := cmp.Or(raiseLoopback(), os.Mkdir(root, 0o700), unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, "")); err != nil {
		return "", err
	}
	if err := unix.Mount("cell", root, "tmpfs", 0, ""); err != nil {
		return "", fmt.Errorf("mounting a root: %w", err)
	}
	for _, path := range slices.Concat([]string{dir.home(), "/dev/null"}, systemFiles, []string{program}) {
		if err := bind(path, filepath.Join(root, path), path == dir.home() || path == "/dev/null"); err != nil {
			return "", fmt.Errorf("mounting %s: %w", path, err)
		}
	}
	if err := bind(dir.home(), filepath.Join(root, homes[Namespaces]), true); err != nil {
		return "", fmt.Errorf("mounting the home: %w", err)
	}
	// This is the thread that starts the program, which then has no capability.
	return root, unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0)
}

// bind passes over what this system lacks.
func bind(from, to string, writable bool) error {
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if _, inside := os.Stat(to); err != nil || inside == nil {
		return err
	}
	if info.IsDir() {
		err = os.MkdirAll(to, 0o700)
	} else {
		err = cmp.Or(os.MkdirAll(filepath.Dir(to), 0o700), os.WriteFile(to, nil, 0o600))
	}
	var mounted unix.Statfs_t
	if err = cmp.Or(err, unix.Mount(from, to, "", unix.MS_BIND|unix.MS_REC, ""), unix.Statfs(to, &mounted)); err != nil || writable {
		return err
	}
	locked := uintptr(mounted.Flags) & (unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC)
	return unix.Mount("", to, "", unix.MS_BIND|unix.MS_REMOUNT|unix.MS_RDONLY|locked, "")
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	request, _ := unix.NewIfreq("lo") // only a long name fails
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// unmount fails unless the cell's root is then empty.
func unmount(dir Dir) error {
	_ = unix.Unmount(dir.root(), unix.MNT_DETACH)
	if err := os.Remove(dir.root()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
