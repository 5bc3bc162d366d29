package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// networkClasses25 lists the classes with natives for sockets, selectors and the names of hosts.
func networkClasses25() map[string]func() methods {
	return map[string]func() methods{
		"java/net/Inet4Address":                 addressClassMethods,
		"java/net/Inet4AddressImpl":             inet4AddressImplMethods,
		"java/net/Inet6Address":                 addressClassMethods,
		"java/net/Inet6AddressImpl":             inet6AddressImplMethods,
		"java/net/InetAddress":                  inetAddressMethods,
		"java/net/NetworkInterface":             networkInterfaceMethods,
		"jdk/net/LinuxSocketOptions":            linuxSocketOptionsMethods,
		"sun/net/PortConfig":                    portConfigMethods,
		"sun/net/dns/ResolverConfigurationImpl": resolverConfigurationMethods,
		"sun/net/sdp/SdpSupport":                sdpSupportMethods,
		"sun/net/spi/DefaultProxySelector":      defaultProxySelectorMethods,
		"sun/nio/ch/DatagramChannelImpl":        datagramChannelMethods,
		"sun/nio/ch/DatagramDispatcher":         datagramDispatcherMethods,
		"sun/nio/ch/EPoll":                      epollMethods,
		"sun/nio/ch/EventFD":                    eventFDMethods,
		"sun/nio/ch/InheritedChannel":           inheritedChannelMethods,
		"sun/nio/ch/NativeSocketAddress":        nativeSocketAddressMethods,
		"sun/nio/ch/Net":                        netMethods,
		"sun/nio/ch/PollSelectorImpl":           pollSelectorMethods,
		"sun/nio/ch/SocketDispatcher":           socketDispatcherMethods,
		"sun/nio/ch/UnixDispatcher":             unixDispatcherMethods,
		"sun/nio/ch/UnixDomainSockets":          unixDomainSocketsMethods,

		"sun/nio/ch/UnixAsynchronousSocketChannelImpl": asynchronousSocketChannelMethods,
	}
}

func portConfigMethods() methods {
	return methods{
		"getLower0": constant(heap.Int(guestos.FirstEphemeralPort)),
		"getUpper0": constant(heap.Int(guestos.LastEphemeralPort)),
	}
}

// The guest's host is in no domain.
func resolverConfigurationMethods() methods { return methods{"fallbackDomain0": nothing} }

// The guest has no desktop whose settings could name a proxy.
func defaultProxySelectorMethods() methods {
	return methods{"init": constant(heap.Bool(false)), "getSystemProxies": nothing}
}

// SDP needs InfiniBand.
func sdpSupportMethods() methods {
	unreachable := throwingSocket(failingWith(guestos.ENETUNREACH))
	return methods{"create0": unreachable, "convert0": unreachable}
}
