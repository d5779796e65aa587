//go:build go1.26

// Ledger posts transfers between accounts, and reports those that it refuses.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"bench/internal/work"
)

type Cents int64

func (c Cents) String() string { return fmt.Sprintf("$%d.%02d", c/100, c%100) }

var ErrUnknownAccount = errors.New("unknown account")

type OverdraftError struct {
	Account string
	Short   Cents
}

func (e *OverdraftError) Error() string { return fmt.Sprintf("%s is %v short", e.Account, e.Short) }

type Entry struct {
	Serial int
	Amount Cents
}

type Account struct {
	ID      string
	Balance Cents
	History []Entry
}

type Ledger struct {
	mu       sync.Mutex
	accounts map[string]*Account
	serial   int
}

func (l *Ledger) Transfer(from, to string, amount Cents) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	source, ok := l.accounts[from]
	if !ok {
		return fmt.Errorf("debit %s: %w", from, ErrUnknownAccount)
	}
	target, ok := l.accounts[to]
	if !ok {
		return fmt.Errorf("credit %s: %w", to, ErrUnknownAccount)
	}
	if source.Balance < amount {
		return fmt.Errorf("debit: %w", &OverdraftError{from, amount - source.Balance})
	}
	l.serial++
	source.post(Entry{l.serial, -amount})
	target.post(Entry{l.serial, amount})
	return nil
}

func (a *Account) post(e Entry) {
	a.Balance += e.Amount
	a.History = append(a.History, e)
}

// CloseMonth pays interest, clears the histories and returns the turnover.
func (l *Ledger) CloseMonth(basisPoints int64) (turnover Cents) {
	for _, account := range l.accounts {
		for _, e := range account.History {
			turnover += max(e.Amount, 0)
		}
		account.History = account.History[:0]
		account.Balance += account.Balance * Cents(basisPoints) / 10000
	}
	return turnover
}

func main() {
	ledger := &Ledger{accounts: map[string]*Account{}}
	ids := make([]string, 2020)
	for i := range ids {
		ids[i] = fmt.Sprintf("ACC-%06d", i)
		if i < 2000 {
			ledger.accounts[ids[i]] = &Account{ID: ids[i], Balance: 500_000}
		}
	}
	var turnover, shortfall Cents
	unknown := 0
	for range work.Scaled(22) {
		for range 40000 {
			err := ledger.Transfer(ids[work.Below(len(ids))], ids[work.Below(len(ids))], Cents(work.Below(90_000)))
			var overdraft *OverdraftError
			switch {
			case errors.Is(err, ErrUnknownAccount):
				unknown++
			case errors.As(err, &overdraft):
				shortfall += overdraft.Short
			}
		}
		turnover += ledger.CloseMonth(25)
	}
	richest := slices.SortedFunc(maps.Values(ledger.accounts), func(a, b *Account) int {
		return cmp.Or(cmp.Compare(b.Balance, a.Balance), cmp.Compare(a.ID, b.ID))
	})
	fmt.Println(turnover, shortfall, unknown, richest[0].ID, richest[0].Balance)
}
