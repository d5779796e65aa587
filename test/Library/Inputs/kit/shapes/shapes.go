package shapes

type Shape interface{ Area() float64 }

type Point struct{ X, Y float64 }

type Rect struct{ Min, Max Point }

func (r Rect) Area() float64 { return (r.Max.X - r.Min.X) * (r.Max.Y - r.Min.Y) }

type unit struct{}

func (unit) Area() float64 { return 1 }

func Unit() Shape { return unit{} }

func Kind(s Shape) string {
	switch s.(type) {
	case Rect:
		return "rect"
	case unit:
		return "unit"
	}
	return "other"
}
