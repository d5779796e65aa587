//go:build go1.26

// Exchange matches orders by price and then by time, and settles the trades.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bench/internal/work"
)

type Side int

const (
	Buy Side = iota
	Sell
)

func (s Side) Opposite() Side { return 1 - s }

type Order struct {
	ID             int
	Trader, Symbol string
	Side           Side
	Price          int64 // in cents
	Quantity       int
	Immediate      bool // drop what cannot be filled at once
}

func (o *Order) accepts(price int64) bool {
	if o.Side == Buy {
		return price <= o.Price
	}
	return price >= o.Price
}

type Trade struct {
	Buyer, Seller string
	Price         int64
	Quantity      int
}

type Level struct {
	Price  int64
	Orders []*Order
}

// A Book keeps the best price of each side last, where removal is cheap.
type Book struct {
	sides [2][]*Level
	Last  int64
}

func (b *Book) find(side Side, price int64) (int, bool) {
	return slices.BinarySearchFunc(b.sides[side], price, func(l *Level, price int64) int {
		if side == Buy {
			return cmp.Compare(l.Price, price)
		}
		return cmp.Compare(price, l.Price)
	})
}

func (b *Book) add(o *Order) {
	i, found := b.find(o.Side, o.Price)
	if !found {
		b.sides[o.Side] = slices.Insert(b.sides[o.Side], i, &Level{Price: o.Price})
	}
	level := b.sides[o.Side][i]
	level.Orders = append(level.Orders, o)
}

func (b *Book) remove(o *Order) {
	i, _ := b.find(o.Side, o.Price)
	level := b.sides[o.Side][i]
	level.Orders = slices.DeleteFunc(level.Orders, func(other *Order) bool { return other == o })
	if len(level.Orders) == 0 {
		b.sides[o.Side] = slices.Delete(b.sides[o.Side], i, i+1)
	}
}

func (b *Book) best(side Side) *Order {
	levels := b.sides[side]
	if len(levels) == 0 {
		return nil
	}
	return levels[len(levels)-1].Orders[0]
}

type Account struct {
	Cash     int64
	Holdings map[string]int
}

var (
	ErrLimit   = errors.New("position limit reached")
	ErrNotOpen = errors.New("order is not open")
)

const positionLimit = 10000

type Exchange struct {
	books    map[string]*Book
	accounts map[string]*Account
	open     map[int]*Order
	fees     int64
}

func (e *Exchange) Submit(o Order) ([]Trade, error) {
	held := e.accounts[o.Trader].Holdings[o.Symbol]
	if o.Side == Buy && held+o.Quantity > positionLimit || o.Side == Sell && held-o.Quantity < -positionLimit {
		return nil, fmt.Errorf("%s in %s: %w", o.Trader, o.Symbol, ErrLimit)
	}
	book := e.books[o.Symbol]
	var trades []Trade
	for o.Quantity > 0 {
		resting := book.best(o.Side.Opposite())
		if resting == nil || !o.accepts(resting.Price) {
			break
		}
		t := Trade{Buyer: o.Trader, Seller: resting.Trader, Price: resting.Price, Quantity: min(o.Quantity, resting.Quantity)}
		if o.Side == Sell {
			t.Buyer, t.Seller = t.Seller, t.Buyer
		}
		e.settle(o.Symbol, t)
		trades = append(trades, t)
		book.Last = t.Price
		o.Quantity -= t.Quantity
		resting.Quantity -= t.Quantity
		if resting.Quantity == 0 {
			book.remove(resting)
			delete(e.open, resting.ID)
		}
	}
	if o.Quantity > 0 && !o.Immediate {
		book.add(&o)
		e.open[o.ID] = &o
	}
	return trades, nil
}

func (e *Exchange) Cancel(id int) error {
	o, ok := e.open[id]
	if !ok {
		return ErrNotOpen
	}
	e.books[o.Symbol].remove(o)
	delete(e.open, id)
	return nil
}

func (e *Exchange) settle(symbol string, t Trade) {
	value := t.Price * int64(t.Quantity)
	fee := max(1, value*3/10000)
	buyer, seller := e.accounts[t.Buyer], e.accounts[t.Seller]
	buyer.Cash -= value
	buyer.Holdings[symbol] += t.Quantity
	seller.Cash += value - fee
	seller.Holdings[symbol] -= t.Quantity
	e.fees += fee
}

func main() {
	e := &Exchange{books: map[string]*Book{}, accounts: map[string]*Account{}, open: map[int]*Order{}}
	symbols := []string{"ACME", "BOLT", "CORN", "DUNE", "ECHO", "FERN"}
	for i, symbol := range symbols {
		e.books[symbol] = &Book{Last: int64(100_00 * (i + 1))}
	}
	var traders []string
	for i := range 200 {
		name := fmt.Sprintf("trader-%03d", i)
		traders = append(traders, name)
		e.accounts[name] = &Account{Holdings: map[string]int{}}
	}
	volume := map[string]int{}
	refused, expired := 0, 0
	for id := range work.Scaled(320000) {
		symbol := symbols[work.Below(len(symbols))]
		trades, err := e.Submit(Order{
			ID:        id,
			Trader:    traders[work.Below(len(traders))],
			Symbol:    symbol,
			Side:      Side(work.Below(2)),
			Price:     e.books[symbol].Last + int64(work.Below(41)-20),
			Quantity:  10 * (1 + work.Below(50)),
			Immediate: work.Below(10) == 0,
		})
		if errors.Is(err, ErrLimit) {
			refused++
		}
		for _, t := range trades {
			volume[symbol] += t.Quantity
		}
		if e.Cancel(id-3000) == nil {
			expired++
		}
	}
	fmt.Println(volume)
	fmt.Println(*e.accounts[traders[0]])
	fmt.Println(e.fees, "in fees,", refused, "refused,", expired, "expired,", len(e.open), "open")
}
