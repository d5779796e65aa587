//go:build go1.26

// Warehouse reserves stock for orders, packs it into parcels and picks the cheapest carrier.
package main

import (
	"errors"
	"fmt"
	"sort"

	"bench/internal/work"
)

type Product struct {
	SKU     string
	Grams   int
	Fragile bool
}

type Item struct {
	Product  *Product
	Quantity int
}

type Location struct{ X, Y int }

func (l Location) DistanceTo(other Location) int {
	return max(l.X-other.X, other.X-l.X) + max(l.Y-other.Y, other.Y-l.Y)
}

type Order struct {
	Destination Location
	Express     bool
	Items       []Item
}

// A Lot is one delivery of a product. The oldest lot is picked first.
type Lot struct{ Quantity, Expires int }

type Depot struct {
	Name string
	Location
	Stock map[string][]Lot
}

func (d *Depot) Available(sku string) int {
	total := 0
	for _, lot := range d.Stock[sku] {
		total += lot.Quantity
	}
	return total
}

func (d *Depot) Take(sku string, quantity int) {
	lots := d.Stock[sku]
	for quantity > 0 {
		n := min(quantity, lots[0].Quantity)
		quantity -= n
		lots[0].Quantity -= n
		if lots[0].Quantity == 0 {
			lots = lots[1:]
		}
	}
	d.Stock[sku] = lots
}

func (d *Depot) Restock(catalog []*Product, day int) (spoiled int) {
	for _, p := range catalog {
		var fresh []Lot
		for _, lot := range d.Stock[p.SKU] {
			if lot.Expires > day {
				fresh = append(fresh, lot)
			} else {
				spoiled += lot.Quantity
			}
		}
		d.Stock[p.SKU] = fresh
		if d.Available(p.SKU) < 5 {
			d.Stock[p.SKU] = append(fresh, Lot{Quantity: 5 + work.Below(15), Expires: day + 14})
		}
	}
	return spoiled
}

type ShortageError struct {
	SKU     string
	Missing int
}

func (e *ShortageError) Error() string { return fmt.Sprintf("%s is short by %d", e.SKU, e.Missing) }

type Shipment struct {
	From  *Depot
	Items []Item
}

// allocate prefers near depots, and takes nothing unless the whole order can be met.
func allocate(order Order, depots []*Depot) ([]Shipment, error) {
	plan := make([]Shipment, len(depots))
	for i, d := range depots {
		plan[i].From = d
	}
	sort.SliceStable(plan, func(i, j int) bool {
		return plan[i].From.DistanceTo(order.Destination) < plan[j].From.DistanceTo(order.Destination)
	})
	for _, item := range order.Items {
		needed := item.Quantity
		for i := 0; i < len(plan) && needed > 0; i++ {
			if n := min(needed, plan[i].From.Available(item.Product.SKU)); n > 0 {
				plan[i].Items = append(plan[i].Items, Item{item.Product, n})
				needed -= n
			}
		}
		if needed > 0 {
			return nil, &ShortageError{SKU: item.Product.SKU, Missing: needed}
		}
	}
	var shipments []Shipment
	for _, s := range plan {
		for _, item := range s.Items {
			s.From.Take(item.Product.SKU, item.Quantity)
		}
		if len(s.Items) > 0 {
			shipments = append(shipments, s)
		}
	}
	return shipments, nil
}

type Parcel struct {
	Grams    int
	Fragile  bool
	Contents []string
}

// pack puts the heaviest things in first, and keeps fragile ones apart.
func pack(items []Item) []Parcel {
	sort.SliceStable(items, func(i, j int) bool { return items[i].Product.Grams > items[j].Product.Grams })
	var parcels []Parcel
	for _, item := range items {
		p := item.Product
		for range item.Quantity {
			i := 0
			for i < len(parcels) && (parcels[i].Fragile != p.Fragile || parcels[i].Grams+p.Grams > 12000) {
				i++
			}
			if i == len(parcels) {
				parcels = append(parcels, Parcel{Fragile: p.Fragile})
			}
			parcels[i].Grams += p.Grams
			parcels[i].Contents = append(parcels[i].Contents, p.SKU)
		}
	}
	return parcels
}

type Carrier struct {
	Name                                 string
	Base, PerKilo, PerZone, FragileExtra int
	MaxGrams                             int
	Express                              bool
}

var carriers = []Carrier{
	{Name: "post", Base: 290, PerKilo: 80, PerZone: 10, FragileExtra: 400, MaxGrams: 5000},
	{Name: "van", Base: 450, PerKilo: 30, PerZone: 60, FragileExtra: 100, MaxGrams: 12000},
	{Name: "bike", Base: 500, PerKilo: 50, PerZone: 250, MaxGrams: 4000, Express: true},
	{Name: "air", Base: 1100, PerKilo: 120, PerZone: 20, FragileExtra: 250, MaxGrams: 12000, Express: true},
}

func cheapest(p Parcel, distance int, express bool) (name string, cents int) {
	for _, c := range carriers {
		if p.Grams > c.MaxGrams || express && !c.Express {
			continue
		}
		price := c.Base + c.PerKilo*((p.Grams+999)/1000) + c.PerZone*(distance/100)
		if p.Fragile {
			price += c.FragileExtra
		}
		if name == "" || price < cents {
			name, cents = c.Name, price
		}
	}
	return name, cents
}

func somewhere() Location { return Location{work.Below(1000), work.Below(1000)} }

func main() {
	var catalog []*Product
	for i := range 400 {
		catalog = append(catalog, &Product{fmt.Sprintf("SKU-%04d", i), 50 + work.Below(3000), work.Below(6) == 0})
	}
	var depots []*Depot
	for _, name := range []string{"airport", "harbour", "hill", "market", "river"} {
		depots = append(depots, &Depot{Name: name, Location: somewhere(), Stock: map[string][]Lot{}})
	}
	postage, shipped := map[string]int{}, map[string]int{}
	spoiled, missing := 0, 0
	for day := range work.Scaled(100) {
		for _, d := range depots {
			spoiled += d.Restock(catalog, day)
		}
		for range 800 {
			order := Order{Destination: somewhere(), Express: work.Below(5) == 0}
			first := work.Below(1 + work.Below(len(catalog)))
			for i := range 1 + work.Below(5) {
				order.Items = append(order.Items, Item{catalog[(first+i*37)%len(catalog)], 1 + work.Below(4)})
			}
			shipments, err := allocate(order, depots)
			var shortage *ShortageError
			if errors.As(err, &shortage) {
				missing += shortage.Missing
				continue
			}
			for _, s := range shipments {
				for _, parcel := range pack(s.Items) {
					carrier, cents := cheapest(parcel, s.From.DistanceTo(order.Destination), order.Express)
					postage[carrier] += cents
					shipped[s.From.Name] += len(parcel.Contents)
				}
			}
		}
	}
	fmt.Println(postage)
	fmt.Println(shipped)
	fmt.Println(spoiled, "spoiled,", missing, "missing")
}
