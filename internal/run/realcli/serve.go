package realcli

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"net"
	"sync"
	"time"

	"google.golang.org/grpc"
)

// maxMessageBytes is above both tools' own limits.
const maxMessageBytes = 512 << 20

// serve starts a gRPC server on loopback. Each command gets a new one, with a new instance of the
// provider, as it would get a new process.
func serve(
	intercept grpc.UnaryServerInterceptor, register func(*grpc.Server) error, options ...grpc.ServerOption,
) (addr *net.TCPAddr, stop func(), err error) {
	server := grpc.NewServer(append(options, grpc.UnaryInterceptor(intercept), grpc.MaxRecvMsgSize(maxMessageBytes))...)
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

var selfSigned = sync.OnceValues(func() (tls.Certificate, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{DNSNames: []string{"localhost"}, NotAfter: time.Now().AddDate(1, 0, 0)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: private}, err
})
