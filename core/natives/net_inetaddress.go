package natives

import (
	"encoding/binary"
	"net/netip"
	"strings"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

const unknownHostException = "java/net/UnknownHostException"

func addressClassMethods() methods { return methods{"init": nothing} }

func inetAddressMethods() methods {
	return methods{"init": nothing, "isIPv4Available": constant(heap.Bool(true)), "isIPv6Supported": hasIPv6}
}

// hasIPv6 is true unless the program had asked for IPv4 alone by the time it first used the network.
func hasIPv6(c call) (heap.Value, error) {
	state := &c.host.files
	if state.widestFamily == 0 {
		onlyIPv4, err := c.CallStatic("java/lang/Boolean", "getBoolean", "(Ljava/lang/String;)Z", "java.net.preferIPv4Stack")
		if err != nil {
			return 0, err
		}
		state.widestFamily = ipFamily(!onlyIPv4.Bool())
	}
	return heap.Bool(state.widestFamily == guestos.IPv6), nil
}

func ipFamily(isIPv6 bool) guestos.Family {
	if isIPv6 {
		return guestos.IPv6
	}
	return guestos.IPv4
}

func inet4AddressImplMethods() methods {
	return resolverMethods(func(call) guestos.Family { return guestos.IPv4 })
}

func inet6AddressImplMethods() methods {
	const wantsIPv4 = 1 // a bit of the lookup policy
	return resolverMethods(func(c call) guestos.Family { return ipFamily(c.int(2)&wantsIPv4 == 0) })
}

// resolverMethods know two names, both of the loopback address of the family that a lookup asks for.
func resolverMethods(family func(call) guestos.Family) methods {
	return methods{
		"getLocalHostName": constantText(guestos.HostName),
		"lookupAllHostAddr": requiring(func(c call) (heap.Value, error) {
			if name := strings.ToLower(strings.TrimSuffix(c.text(1), ".")); name != "localhost" && name != guestos.HostName {
				return throw(unknownHostException, "%s: %s", c.text(1), noNetwork)
			}
			address, err := c.newInetAddress(c.ref(1), guestos.Loopback(family(c)))
			if err != nil {
				return 0, err
			}
			return c.NewArray(c.ClassOf(address).Super, address).Value(), nil
		}, 1),
		"getHostByAddr": requiring(func(c call) (heap.Value, error) {
			if ip := c.ipInBytes(c.ref(1)); !isInterfaceAddress(ip) {
				return throw(unknownHostException, "%s: %s", ip, noNetwork)
			}
			return c.NewString("localhost").Value(), nil
		}, 1),
		"isReachable0": requiring(func(c call) (heap.Value, error) {
			return heap.Bool(guestos.IsLocal(c.ipInBytes(c.ref(1)))), nil
		}, 1),
	}
}

func (c call) ipInBytes(array heap.Ref) netip.Addr {
	ip, _ := netip.AddrFromSlice(c.Heap.Bytes(array)) // any other length gives an address that is nowhere
	return ip.Unmap()
}

// ip returns the address in an argument that is an InetAddress.
func (c call) ip(i int) netip.Addr {
	address := c.ref(i)
	if c.ClassOf(address).Is("java/net/Inet6Address") {
		return c.ipInBytes(c.GetRef(c.GetRef(address, "holder6"), "ipaddress"))
	}
	var bytes [4]byte
	binary.BigEndian.PutUint32(bytes[:], uint32(c.Get(c.GetRef(address, "holder"), "address").Int()))
	return netip.AddrFrom4(bytes)
}

// newInetAddress makes an InetAddress, whose host name may be null.
func (c call) newInetAddress(name heap.Ref, ip netip.Addr) (heap.Ref, error) {
	class := "java/net/Inet6Address"
	if ip.Is4() {
		class = "java/net/Inet4Address"
	}
	return c.Construct(class, "(Ljava/lang/String;[B)V", name, c.NewBytes(ip.AsSlice()))
}
