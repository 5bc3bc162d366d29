package natives

import (
	"encoding/binary"
	"net/netip"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// The layout of struct sockaddr_in and struct sockaddr_in6, which start with their family.
const (
	sockaddr4Size, sockaddr6Size = 16, 28
	sockaddrPort                 = 2
	sockaddr4IP, sockaddr6IP     = 4, 8
	sockaddr6Flow                = 4
	sockaddr6Scope               = 24
)

func nativeSocketAddressMethods() methods {
	table := methods{}
	for name, value := range map[string]int{
		"AFINET": int(guestos.IPv4), "AFINET6": int(guestos.IPv6),
		"sizeofSockAddr4": sockaddr4Size, "sizeofSockAddr6": sockaddr6Size,
		"offsetFamily": 0, "sizeofFamily": 2,
		"offsetSin4Port": sockaddrPort, "offsetSin6Port": sockaddrPort,
		"offsetSin4Addr": sockaddr4IP, "offsetSin6Addr": sockaddr6IP,
		"offsetSin6FlowInfo": sockaddr6Flow, "offsetSin6ScopeId": sockaddr6Scope,
	} {
		table[name] = constant(heap.Int(value))
	}
	return table
}

// sockaddrIP returns, in place, the part of a struct sockaddr that holds the IP address.
func sockaddrIP(sockaddr []byte) []byte {
	if guestos.Family(binary.LittleEndian.Uint16(sockaddr)) == guestos.IPv4 {
		return sockaddr[sockaddr4IP:][:4]
	}
	return sockaddr[sockaddr6IP:][:16]
}

func datagramChannelMethods() methods {
	return methods{
		"receive0": throwingSocket(withStatus(throwingPortUnreachable(onBuffer(call.writable, receiveDatagram)))),
		"send0":    throwingSocket(throwingPortUnreachable(onBuffer(call.readable, sendDatagram))),
		"disconnect0": onSocket(func(_ call, s *guestos.Socket) (heap.Value, error) {
			s.Disconnect()
			return 0, nil
		}),
	}
}

func receiveDatagram(c call, parts [][]byte) (heap.Value, error) {
	sockaddr, err := c.writable(c.long(3), sockaddr6Size)
	if err != nil {
		return 0, err
	}
	count, from, err := c.host.Process.ReceiveFrom(c.Thread, c.descriptor(0), parts[0])
	if err != nil {
		return 0, err
	}
	clear(sockaddr)
	binary.LittleEndian.PutUint16(sockaddr, uint16(ipFamily(from.IP.Is6())))
	binary.BigEndian.PutUint16(sockaddr[sockaddrPort:], from.Port)
	copy(sockaddrIP(sockaddr), from.IP.AsSlice())
	return heap.Int(count), nil
}

func sendDatagram(c call, parts [][]byte) (heap.Value, error) {
	sockaddr, err := c.readable(c.long(3), sockaddr6Size)
	if err != nil {
		return 0, err
	}
	s, err := c.host.Process.Socket(c.descriptor(0))
	if err != nil {
		return 0, err
	}
	ip, _ := netip.AddrFromSlice(sockaddrIP(sockaddr))
	return integer(s.SendTo(guestos.Address{IP: ip.Unmap(), Port: binary.BigEndian.Uint16(sockaddr[sockaddrPort:])}, parts...))
}
