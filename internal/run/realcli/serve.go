package realcli

import (
	"net"

	"google.golang.org/grpc"
)

// maxMessageBytes is above both tools' own limits.
const maxMessageBytes = 512 << 20

// serve starts a gRPC server on loopback. Each command gets a new one, with a new instance of the
// provider, as it would get a new process.
func serve(intercept grpc.UnaryServerInterceptor, register func(*grpc.Server) error) (addr *net.TCPAddr, stop func(), err error) {
	server := grpc.NewServer(grpc.UnaryInterceptor(intercept), grpc.MaxRecvMsgSize(maxMessageBytes))
	if err := register(server); err != nil {
		return nil, nil, aborted(err)
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, nil, aborted(err)
	}
	go func() { _ = server.Serve(listener) }() // if it fails, so does the tool's first call
	return listener.Addr().(*net.TCPAddr), server.Stop, nil
}
