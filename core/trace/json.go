package trace

import (
	"strconv"
	"unicode/utf8"
)

// AppendJSON appends the event as one JSON object, with no newline. Members that are empty are left
// out, except that a Define always has class, loader and source. It allocates only to grow dst.
func (e *Event) AppendJSON(dst []byte) []byte {
	dst = appendQuoted(append(dst, `{"event":`...), string(e.Kind))
	dst = appendText(dst, `,"thread":`, e.Thread)
	dst = appendNumber(dst, `,"depth":`, e.Depth)
	dst = appendFlag(dst, `,"jdk":`, e.JDK)
	dst = e.appendDefining(dst, `,"class":`, e.Class)
	dst = appendText(dst, `,"resource":`, e.Resource)
	dst = e.appendDefining(dst, `,"loader":`, e.Loader)
	dst = appendText(dst, `,"definer":`, e.Definer)
	dst = e.appendDefining(dst, `,"source":`, e.Source)
	dst = appendFlag(dst, `,"ok":`, e.OK)
	dst = appendText(dst, `,"parent":`, e.Parent)
	dst = appendText(dst, `,"type":`, e.Type)
	dst = appendText(dst, `,"why":`, string(e.Why))
	dst = appendText(dst, `,"from":`, e.From)
	dst = appendText(dst, `,"by":`, e.By)
	dst = appendText(dst, `,"file":`, e.File)
	dst = appendNumber(dst, `,"line":`, e.Line)
	dst = appendText(dst, `,"in":`, e.In)
	dst = appendText(dst, `,"inLoader":`, e.InLoader)
	dst = appendNumber(dst, `,"inLine":`, e.InLine)
	dst = appendText(dst, `,"error":`, e.Error)
	dst = appendText(dst, `,"message":`, e.Message)
	dst = appendFlag(dst, `,"uncaught":`, e.Uncaught)
	dst = appendText(dst, `,"target":`, e.Target)
	dst = appendText(dst, `,"targetLoader":`, e.TargetLoader)
	dst = appendList(dst, `,"path":`, e.Path)
	dst = appendText(dst, `,"stream":`, e.Stream)
	dst = appendText(dst, `,"text":`, e.Text)
	dst = appendNumber(dst, `,"step":`, e.Step)
	dst = appendNumber(dst, `,"status":`, e.Status)
	return append(dst, '}')
}

// appendDefining appends a member that a Define has even when it is empty.
func (e *Event) appendDefining(dst []byte, key, value string) []byte {
	if e.Kind == Define {
		return appendQuoted(append(dst, key...), value)
	}
	return appendText(dst, key, value)
}

func appendText(dst []byte, key, value string) []byte {
	if value == "" {
		return dst
	}
	return appendQuoted(append(dst, key...), value)
}

func appendList(dst []byte, key string, values []string) []byte {
	if len(values) == 0 {
		return dst
	}
	dst = append(append(dst, key...), '[')
	for _, value := range values {
		dst = append(appendQuoted(dst, value), ',')
	}
	return append(dst[:len(dst)-1], ']')
}

func appendNumber(dst []byte, key string, value int) []byte {
	if value == 0 {
		return dst
	}
	return strconv.AppendInt(append(dst, key...), int64(value), 10)
}

func appendFlag(dst []byte, key string, value bool) []byte {
	if !value {
		return dst
	}
	return append(append(dst, key...), "true"...)
}

// appendQuoted appends a JSON string. Each byte that is not UTF-8 becomes U+FFFD.
func appendQuoted(dst []byte, s string) []byte {
	const hex = "0123456789abcdef"
	dst = append(dst, '"')
	copied := 0
	for i := 0; i < len(s); {
		if c := s[i]; c >= ' ' && c < utf8.RuneSelf && c != '"' && c != '\\' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		dst = append(dst, s[copied:i]...)
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', s[i])
		case r == '\n':
			dst = append(dst, `\n`...)
		case r < ' ' || r == '\u2028' || r == '\u2029': // some readers split lines at the last two
			dst = append(dst, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		default:
			dst = utf8.AppendRune(dst, r)
		}
		i += size
		copied = i
	}
	return append(append(dst, s[copied:]...), '"')
}
