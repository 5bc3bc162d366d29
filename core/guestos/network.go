package guestos

import (
	"net/netip"
	"slices"
)

// HostName is the guest's own name. Like localhost, it stands for the loopback address.
const HostName = "loaderlab"

// A socket that asks for no port gets the next free one of this range.
const (
	FirstEphemeralPort = 32768
	LastEphemeralPort  = 60999
)

// maxBuffered is how many unread bytes all sockets may hold. Past it, only one that holds none takes more.
const maxBuffered = 64 << 20

// network is the guest's loopback interface, which is all the network that it has. No socket of the host is
// ever opened: what one of the guest's sockets sends is copied into another's buffer.
type network struct {
	ports     map[portKey][]*Socket // in order of binding
	paths     map[*node]*Socket
	ephemeral int // how many ports have been tried
	buffered  int
}

type portKey struct {
	kind SocketKind
	port uint16
}

// Address is an IP address and a port or, for a Unix-domain socket, a path. An IPv4 address is never in mapped form.
type Address struct {
	IP   netip.Addr
	Port uint16
	Path string
}

// Loopback returns 127.0.0.1 or ::1.
func Loopback(family Family) netip.Addr {
	if family == IPv6 {
		return netip.IPv6Loopback()
	}
	return netip.AddrFrom4([4]byte{127, 0, 0, 1})
}

func loopbackLike(ip netip.Addr) netip.Addr {
	if ip.Is4() {
		return Loopback(IPv4)
	}
	return Loopback(IPv6)
}

// IsLocal reports whether an address stands for the guest itself.
func IsLocal(ip netip.Addr) bool { return ip.IsLoopback() || ip.IsUnspecified() }

// covers reports whether a socket bound to one address gets what is sent to another. :: covers IPv4 too.
func covers(bound, ip netip.Addr) bool {
	return bound == ip || bound.IsUnspecified() && (bound.Is6() || ip.Is4())
}

// isTaken reports whether another socket keeps s from having an address.
func (n *network) isTaken(s *Socket, at Address) bool {
	return slices.ContainsFunc(n.ports[portKey{s.kind, at.Port}], func(other *Socket) bool {
		both := func(o Option) bool { return s.Option(o) != 0 && other.Option(o) != 0 }
		shared := both(ReusePort) || both(ReuseAddress) && other.state != listening
		return other != s && !shared && (covers(other.local.IP, at.IP) || covers(at.IP, other.local.IP))
	})
}

func (n *network) freePort(kind SocketKind) (uint16, error) {
	const count = LastEphemeralPort - FirstEphemeralPort + 1
	for range count {
		port := uint16(FirstEphemeralPort + n.ephemeral%count)
		if n.ephemeral++; len(n.ports[portKey{kind, port}]) == 0 {
			return port, nil
		}
	}
	return 0, EADDRINUSE
}

func (n *network) bindPort(s *Socket, at Address) (err error) {
	switch {
	case !IsLocal(at.IP):
		return EADDRNOTAVAIL
	case at.IP.IsUnspecified():
		at.IP = s.family.wildcard()
	}
	if at.Port == 0 {
		at.Port, err = n.freePort(s.kind)
	} else if n.isTaken(s, at) {
		err = EADDRINUSE
	}
	if err != nil {
		return err
	}
	if n.ports == nil {
		n.ports = map[portKey][]*Socket{}
	}
	key := portKey{s.kind, at.Port}
	n.ports[key] = append(n.ports[key], s)
	s.local, s.boundIP = at, at.IP
	return nil
}

func (n *network) unbind(s *Socket) {
	key := portKey{s.kind, s.local.Port}
	if rest := slices.DeleteFunc(n.ports[key], func(other *Socket) bool { return other == s }); len(rest) > 0 {
		n.ports[key] = rest
	} else {
		delete(n.ports, key)
	}
	delete(n.paths, s.file)
}

// route binds s if need be, and returns the two ends of what it sends to an address.
func (n *network) route(s *Socket, to Address) (source, destination Address, err error) {
	if !IsLocal(to.IP) {
		return source, to, ENETUNREACH
	}
	if to.IP.IsUnspecified() {
		to.IP = loopbackLike(to.IP)
	}
	if err := s.bindIfUnbound(); err != nil {
		return source, to, err
	}
	if source = s.local; source.IP.IsUnspecified() {
		source.IP = loopbackLike(to.IP)
	}
	return source, to, nil
}

// find returns the willing socket that gets what is sent to an address, or nil. A wildcard comes last.
func (n *network) find(kind SocketKind, to Address, willing func(*Socket) bool) *Socket {
	var found *Socket
	for _, s := range n.ports[portKey{kind, to.Port}] {
		if covers(s.local.IP, to.IP) && willing(s) && (found == nil || s.local.IP == to.IP) {
			found = s
		}
	}
	return found
}

// bindPath makes the file by which a Unix-domain socket is found. The file outlives the socket.
func (p *Process) bindPath(s *Socket, path string) error {
	file := p.job.Files.newNode(TypeSocket | 0o777&^umask)
	if at, err := p.locate(AtWorkDir, path, false); err == nil && at.node != nil {
		return EADDRINUSE
	}
	if err := p.createAt(path, file); err != nil {
		return err
	}
	if p.network.paths == nil {
		p.network.paths = map[*node]*Socket{}
	}
	p.network.paths[file], s.file, s.local.Path = s, file, path
	return nil
}
