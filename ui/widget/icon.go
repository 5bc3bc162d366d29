package widget

import (
	"io"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// Icon is the outline of a picture, as an SVG path on a grid of 16.
type Icon string

// The icons.
const (
	Plus     Icon = "M8 3.5v9M3.5 8h9"
	Cross    Icon = "M4.5 4.5l7 7M11.5 4.5l-7 7"
	Check    Icon = "M3.5 8.5l3 3 6-7"
	Pencil   Icon = "M3 13l.7-3 7-7L13 5.3l-7 7zM9.5 4.3l2.2 2.2"
	Up       Icon = "M8 13V3.5M4 7.5l4-4 4 4"
	Down     Icon = "M8 3v9.5M4 8.5l4 4 4-4"
	Play     Icon = "M5 3.2v9.6L12.8 8z"
	Pause    Icon = "M4.5 3.5h1.5v9H4.5zM10 3.5h1.5v9H10z"
	Square   Icon = "M4.5 4.5h7v7h-7z"
	Back     Icon = "M10 3.5L5.5 8l4.5 4.5"
	Forward  Icon = "M6 3.5L10.5 8 6 12.5"
	First    Icon = "M12 3.5L7.5 8l4.5 4.5M4 3.5v9"
	Last     Icon = "M4 3.5L8.5 8 4 12.5M12 3.5v9"
	Jar      Icon = "M4.5 2h7v2.2h-7zM5.2 4.2L3.5 6.5v6A1.5 1.5 0 005 14h6a1.5 1.5 0 001.5-1.5v-6l-1.7-2.3M3.5 9h9"
	Folder   Icon = "M2 4.5a1 1 0 011-1h3l1.5 1.7H13a1 1 0 011 1V12a1 1 0 01-1 1H3a1 1 0 01-1-1z"
	Cube     Icon = "M8 2l5.2 3v6L8 14l-5.2-3V5zM2.8 5L8 8l5.2-3M8 8v6"
	Grip     Icon = "M6 4v.1M10 4v.1M6 8v.1M10 8v.1M6 12v.1M10 12v.1"
	Search   Icon = "M7 11a4 4 0 100-8 4 4 0 000 8zM10 10l3.2 3.2"
	Warning  Icon = "M8 2.5l6 10.5H2zM8 6.8v2.4M8 11.1v.1"
	Prompt   Icon = "M3 4.5L6.5 8 3 11.5M8.5 11.5H13"
	Question Icon = "M5.5 5.8a2.5 2.5 0 113.8 2.1C8.5 8.4 8 8.9 8 9.8M8 12.7v.1"
	Unequal  Icon = "M3.5 6h9M3.5 10h9M10.2 3L5.8 13"
	Shield   Icon = "M8 2l5 1.8v4C13 11 10.8 13 8 14c-2.8-1-5-3-5-6.2v-4z"
	Chain    Icon = "M6.5 5H5a3 3 0 000 6h1.5M9.5 5H11a3 3 0 010 6H9.5M6 8h4"
	Bolt     Icon = "M9 2L4 9h4l-1 5 5-7H8z"
	Equal    Icon = "M3.5 6h9M3.5 10h9"
	Sheet    Icon = "M4 2h5l3 3v9H4zM9 2v3h3"
	Swap     Icon = "M3 5.5h10M10.5 3L13 5.5 10.5 8M13 10.5H3M5.5 8L3 10.5 5.5 13"
	Bin      Icon = "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9"
	Anchor   Icon = "M8 5a1.5 1.5 0 100-3 1.5 1.5 0 000 3zM8 5v9M5.5 7.5h5M3 9.5a5 4.5 0 0010 0"
	Undo     Icon = "M5.5 3L2.5 6l3 3M2.5 6h7a3.5 3.5 0 010 7H7"
	Redo     Icon = "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 000 7H9"
	Sliders  Icon = "M2.5 5h6M11.5 5h2M2.5 11h2M7.5 11h6M10 6.5a1.5 1.5 0 100-3 1.5 1.5 0 000 3zM6 12.5a1.5 1.5 0 100-3 1.5 1.5 0 000 3z"
	Copy     Icon = "M6 6h7v7H6zM3 10V3h7"
	Right    Icon = "M3 8h9.5M8.5 4l4 4-4 4"
	Minus    Icon = "M3.5 8h9"
	Frame    Icon = "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3"
	Target   Icon = "M8 13a5 5 0 100-10 5 5 0 000 10zM8 9a1 1 0 100-2 1 1 0 000 2z"
	Braces   Icon = "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5"
	Outward  Icon = "M9 3h4v4M13 3L7.5 8.5M11.5 9.5V13H3V4.5h3.5"
	Tree     Icon = "M6 2.5h4v3H6zM2 10.5h4v3H2zM10 10.5h4v3h-4zM8 5.5V8M4 10.5V8h8v2.5"
	Dot      Icon = "M8 9a1 1 0 100-2 1 1 0 000 2z"
)

// Render makes an Icon a node.
func (i Icon) Render(w io.Writer) error {
	return h.SVG(h.Class("icon"), g.Attr("viewBox", "0 0 16 16"), h.Aria("hidden", "true"),
		Flag("solid", i == Play || i == Pause || i == Square), g.El("path", g.Attr("d", string(i)))).Render(w)
}

// FileIcon returns the icon of a folder or a jar.
func FileIcon(folder bool) Icon {
	if folder {
		return Folder
	}
	return Jar
}
