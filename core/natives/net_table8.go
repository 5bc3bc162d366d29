package natives

import (
	"maps"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// networkClasses8 lists the classes with natives for sockets, selectors and the names of hosts.
func networkClasses8() map[string]func() methods {
	classes := networkClasses25()
	maps.Copy(classes, map[string]func() methods{
		"java/net/DatagramPacket":                            addressClassMethods,
		"java/net/Inet6AddressImpl":                          inet4AddressImplMethods,
		"java/net/InetAddressImplFactory":                    inetAddressMethods,
		"java/net/PlainDatagramSocketImpl":                   plainDatagramSocket8,
		"java/net/PlainSocketImpl":                           plainSocket8,
		"java/net/SocketInputStream":                         socketStreams8,
		"java/net/SocketOutputStream":                        socketStreams8,
		"sun/net/ExtendedOptionsImpl":                        extendedOptions8,
		"sun/net/dns/ResolverConfigurationImpl":              fixed(methods{"localDomain0": nothing, "fallbackDomain0": nothing}),
		"sun/net/spi/DefaultProxySelector":                   fixed(methods{"init": constant(heap.Bool(false)), "getSystemProxy": nothing}),
		"sun/nio/ch/DatagramChannelImpl":                     datagramChannel8,
		"sun/nio/ch/EPoll":                                   epoll8,
		"sun/nio/ch/EPollArrayWrapper":                       epollArrayWrapper8,
		"sun/nio/ch/EPollPort":                               epollPort8,
		"sun/nio/ch/PollArrayWrapper":                        pollArrayWrapper8,
		"sun/nio/ch/ServerSocketChannelImpl":                 serverSocketChannel8,
		"sun/nio/ch/SocketChannelImpl":                       socketChannel8,
		"sun/nio/ch/UnixAsynchronousServerSocketChannelImpl": serverSocketChannel8,
	})
	classes["sun/nio/ch/Net"] = net8
	return classes
}

func net8() methods {
	return merged(netMethods(), methods{"socket0": func(c call) (heap.Value, error) {
		// The library leaves it to C to ask whether there is IPv6.
		hasIt, err := hasIPv6(c)
		if err != nil {
			return 0, err
		}
		return c.with(throwingSocket(newSocket), hasIt&c.args[0], c.args[1], c.args[2])
	}})
}

func extendedOptions8() methods {
	all := methods{"init": nothing, "flowSupported": constant(heap.Bool(false)), "keepAliveOptionsSupported": constant(heap.Bool(true))}
	for name, option := range map[string]guestos.Option{"Probes": guestos.KeepAliveProbes, "Time": guestos.KeepAliveIdle, "Intvl": guestos.KeepAliveInterval} {
		all["getTcpKeepAlive"+name], all["setTcpKeepAlive"+name] = onSocket(optionGetter(option)), onSocket(optionSetter(option))
	}
	return all
}

func serverSocketChannel8() methods {
	return methods{"initIDs": nothing, "accept0": withoutReceiver(netMethods()["accept"])}
}

func socketChannel8() methods {
	return methods{
		"sendOutOfBandData": netMethods()["sendOOB"],
		"checkConnect": func(c call) (heap.Value, error) {
			timeout := heap.Long(0)
			if blocks := c.bool(1); blocks {
				timeout = heap.Long(guestos.Forever)
			}
			connected, err := c.with(throwingSocket(pollConnect), c.args[0], timeout)
			if !connected.Bool() {
				connected = heap.Int(ioUnavailable)
			}
			return connected, err
		},
	}
}

func datagramChannel8() methods {
	return methods{
		"initIDs":     nothing,
		"disconnect0": datagramChannelMethods()["disconnect0"],
		"send0": taking(throwingSocket(throwingPortUnreachable(onBuffer(call.readable, func(c call, parts [][]byte) (heap.Value, error) {
			s, err := c.host.Process.Socket(c.descriptor(0))
			if err != nil {
				return 0, err
			}
			return integer(s.SendTo(c.socketAddress(3), parts...))
		}))), 2, 3, 4, 5, 6),
		"receive0": taking(throwingSocket(withStatus(throwingPortUnreachable(onBuffer(call.writable, func(c call, parts [][]byte) (heap.Value, error) {
			count, from, err := c.host.Process.ReceiveFrom(c.Thread, c.descriptor(0), parts[0])
			if err != nil {
				return 0, err
			}
			sender, err := c.newInetSocketAddress(from)
			c.SetRef(c.ref(3), "sender", sender)
			return integer(count, err)
		})))), 1, 2, 3, 0),
	}
}

// wakeSelector writes a byte to the pipe that a selector watches.
func wakeSelector() native { return taking(ioUtilMethods()["write1"], 0, zero) }

func epoll8() methods {
	all := renamed(epollMethods(), "epollCreate=create", "epollCtl=ctl")
	all["epollWait"] = func(c call) (heap.Value, error) {
		return c.with(all["wait"], c.args[0], c.args[1], c.args[2], heap.Int(guestos.Forever))
	}
	return all
}

func epollArrayWrapper8() methods {
	all := renamed(epollMethods(), "epollCreate=create", "sizeofEPollEvent=eventSize", "offsetofData=dataOffset")
	return merged(all, methods{
		"init":      nothing,
		"interrupt": wakeSelector(),
		"epollCtl":  withoutReceiver(all["ctl"]), // a descriptor may have been closed meanwhile, so failures are passed over
		"epollWait": taking(all["wait"], 4, 1, 2, 3),
	})
}

func epollPort8() methods {
	return methods{
		"socketpair": linuxWatchServiceMethods()["socketpair"], "interrupt": wakeSelector(),
		"drain1": ioUtilMethods()["drain1"], "close0": throwingIO(closeDescriptorNumber),
	}
}

func pollArrayWrapper8() methods {
	return methods{"interrupt": wakeSelector(), "poll0": withoutReceiver(pollSelectorMethods()["poll"])}
}
