//go:build go1.26

// Payroll turns timesheets into payslips, with overtime, deductions and progressive tax.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"bench/internal/work"
)

// Money counts cents, so that totals add up exactly.
type Money int64

// Rate is in hundredths of a percent.
type Rate int

func (m Money) Times(r Rate) Money { return (m*Money(r) + 5000) / 10000 }
func (m Money) String() string     { return fmt.Sprintf("%d.%02d", m/100, m%100) }

type Contract int

const (
	Hourly Contract = iota
	Salaried
)

type Deduction struct {
	Code   string
	Rate   Rate
	Fixed  Money
	Limit  Money // for the year; zero means none
	PreTax bool
}

type Employee struct {
	ID, Department, Region string
	Contract               Contract
	Pay                    Money // for an hour or for a period, by contract
	Deductions             []Deduction
	YearToDate             map[string]Money
}

// A Shift counts minutes from the midnight that starts its day.
type Shift struct {
	Employee        string
	Day, Start, End int
}

type Line struct {
	Code   string
	Amount Money
}

type Payslip struct {
	Employee           *Employee
	Earnings, Withheld []Line
}

func total(lines []Line) (sum Money) {
	for _, line := range lines {
		sum += line.Amount
	}
	return sum
}

func (p Payslip) Net() Money { return total(p.Earnings) - total(p.Withheld) }

type Bracket struct {
	From Money
	Rate Rate
}

const periodsInYear = 26

var brackets = map[string][]Bracket{
	"north": {{0, 0}, {12_000_00, 2000}, {50_000_00, 4000}, {125_000_00, 4500}},
	"south": {{0, 1000}, {11_000_00, 1200}, {44_000_00, 2200}, {95_000_00, 2400}},
	"coast": {{0, 0}, {18_000_00, 1900}, {45_000_00, 3250}},
}

func incomeTax(region string, taxable Money) Money {
	var tax Money
	yearly := taxable * periodsInYear
	for _, b := range slices.Backward(brackets[region]) {
		if yearly > b.From {
			tax += (yearly - b.From).Times(b.Rate)
			yearly = b.From
		}
	}
	return tax / periodsInYear
}

var errOverlap = errors.New("shifts overlap")

func earnings(e *Employee, shifts []Shift) ([]Line, error) {
	if e.Contract == Salaried {
		return []Line{{"salary", e.Pay}}, nil
	}
	slices.SortFunc(shifts, func(a, b Shift) int {
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.Start, b.Start))
	})
	var weeks [2]int
	minutes := map[string]int{}
	for i, s := range shifts {
		if i > 0 && shifts[i-1].Day == s.Day && shifts[i-1].End > s.Start {
			return nil, fmt.Errorf("%s on day %d: %w", e.ID, s.Day, errOverlap)
		}
		length := s.End - s.Start
		if length > 6*60 {
			length -= 30 // unpaid break
		}
		regular := min(length, 8*60, 40*60-weeks[s.Day/7])
		weeks[s.Day/7] += regular
		minutes["regular"] += regular
		minutes["overtime"] += length - regular
		minutes["night"] += max(0, s.End-22*60)
		if s.Day%7 >= 5 {
			minutes["weekend"] += length
		}
	}
	var lines []Line
	for _, kind := range payKinds {
		if n := minutes[kind.code]; n > 0 {
			lines = append(lines, Line{kind.code, (e.Pay * Money(n) / 60).Times(kind.rate)})
		}
	}
	return lines, nil
}

var payKinds = []struct {
	code string
	rate Rate
}{{"regular", 10000}, {"overtime", 15000}, {"night", 2000}, {"weekend", 2500}}

func pay(e *Employee, shifts []Shift) (Payslip, error) {
	lines, err := earnings(e, shifts)
	if err != nil {
		return Payslip{}, err
	}
	slip := Payslip{Employee: e, Earnings: lines}
	gross := total(lines)
	taxable := gross
	for _, d := range e.Deductions {
		amount := min(d.Fixed+gross.Times(d.Rate), slip.Net())
		if d.Limit > 0 {
			amount = min(amount, d.Limit-e.YearToDate[d.Code])
		}
		if amount == 0 {
			continue
		}
		if d.PreTax {
			taxable -= amount
		}
		e.YearToDate[d.Code] += amount
		slip.Withheld = append(slip.Withheld, Line{d.Code, amount})
	}
	slip.Withheld = append(slip.Withheld, Line{"tax", incomeTax(e.Region, taxable)})
	return slip, nil
}

func hire(n int) []*Employee {
	departments := []string{"assembly", "packing", "sales", "support", "transport"}
	regions := slices.Sorted(maps.Keys(brackets))
	benefits := []Deduction{
		{Code: "pension", Rate: 500, Limit: 3000_00, PreTax: true},
		{Code: "health", Fixed: 85_00, PreTax: true},
		{Code: "union", Rate: 125},
		{Code: "loan", Fixed: 120_00, Limit: 1000_00},
	}
	var staff []*Employee
	for i := range n {
		e := &Employee{
			ID:         fmt.Sprintf("E%05d", i),
			Department: departments[work.Below(len(departments))],
			Region:     regions[work.Below(len(regions))],
			Pay:        Money(15_00 + work.Below(30_00)),
			YearToDate: map[string]Money{},
		}
		if work.Below(4) == 0 {
			e.Contract, e.Pay = Salaried, e.Pay*110
		}
		for _, d := range benefits {
			if work.Below(3) > 0 {
				e.Deductions = append(e.Deductions, d)
			}
		}
		staff = append(staff, e)
	}
	return staff
}

func timesheet(staff []*Employee) []Shift {
	var shifts []Shift
	for day := range 14 {
		for _, e := range staff {
			if e.Contract == Salaried || work.Below(7) < 2 {
				continue
			}
			start := 6*60 + 15*work.Below(40)
			shifts = append(shifts, Shift{e.ID, day, start, start + 4*60 + work.Below(6*60)})
			if work.Below(500) == 0 {
				shifts = append(shifts, shifts[len(shifts)-1]) // clocked twice
			}
		}
	}
	return shifts
}

func main() {
	staff := hire(600)
	net, withheld := map[string]Money{}, map[string]Money{}
	refused := 0
	for period := range work.Scaled(120) {
		byEmployee := map[string][]Shift{}
		for _, s := range timesheet(staff) {
			byEmployee[s.Employee] = append(byEmployee[s.Employee], s)
		}
		for _, e := range staff {
			if period%periodsInYear == 0 {
				clear(e.YearToDate)
			}
			slip, err := pay(e, byEmployee[e.ID])
			if errors.Is(err, errOverlap) {
				refused++
				continue
			}
			net[slip.Employee.Department] += slip.Net()
			for _, line := range slip.Withheld {
				withheld[line.Code] += line.Amount
			}
		}
	}
	fmt.Println(net)
	fmt.Println(withheld)
	fmt.Println(refused, "refused")
}
