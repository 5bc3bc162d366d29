package natives

import (
	"io"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

func randomAccessFileMethods() methods {
	const readOnly = 1 // RandomAccessFile.O_RDONLY
	return methods{
		"initIDs": nothing,
		"open0": streamOpener(func(c call) guestos.OpenFlags {
			if c.int(2)&readOnly != 0 {
				return guestos.ReadOnly
			}
			return guestos.ReadWrite | guestos.Create
		}),
		"read0":          onStream(streamReadByte),
		"readBytes0":     streamTransfer((*guestos.File).Read),
		"write0":         onStream(streamWriteByte),
		"writeBytes0":    streamTransfer((*guestos.File).Write),
		"getFilePointer": onStream(filePosition),
		"seek0":          onStream(fileSeek),
		"length0":        onStream(fileLength),
		"setLength0": onStream(func(c call, file *guestos.File) (heap.Value, error) {
			position, err := file.Seek(0, io.SeekCurrent)
			if err == nil {
				err = file.Truncate(c.long(1))
			}
			if err == nil {
				_, err = file.Seek(min(position, c.long(1)), io.SeekStart)
			}
			return 0, err
		}),
	}
}
