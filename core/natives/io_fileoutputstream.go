package natives

import "loaderlab/core/guestos"

func fileOutputStreamMethods() methods {
	return methods{
		"initIDs": nothing,
		"open0": streamOpener(func(c call) guestos.OpenFlags {
			if c.bool(2) {
				return guestos.WriteOnly | guestos.Create | guestos.Append
			}
			return guestos.WriteOnly | guestos.Create | guestos.Truncate
		}),
		"write":      onStream(streamWriteByte),
		"writeBytes": streamTransfer((*guestos.File).Write),
	}
}
