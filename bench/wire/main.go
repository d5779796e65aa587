//go:build go1.26

// Wire writes sensor readings to a checksummed binary log, and replays it.
package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"log"
	"math"

	"bench/internal/work"
)

type Reading struct {
	Time   int64
	Sensor string
	Flags  uint16
	Values []float32
}

func (r *Reading) AppendBinary(b []byte) []byte {
	b = binary.AppendVarint(b, r.Time)
	b = append(append(b, byte(len(r.Sensor))), r.Sensor...)
	b = binary.BigEndian.AppendUint16(b, r.Flags)
	for _, value := range r.Values {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(value))
	}
	return b
}

func (r *Reading) UnmarshalBinary(b []byte) error {
	var n int
	if r.Time, n = binary.Varint(b); n <= 0 || len(b) == n || len(b) < n+int(b[n])+3 {
		return io.ErrUnexpectedEOF
	}
	length := int(b[n])
	b = b[n+1:]
	r.Sensor, r.Flags = string(b[:length]), binary.BigEndian.Uint16(b[length:])
	r.Values = r.Values[:0]
	for b = b[length+2:]; len(b) >= 4; b = b[4:] {
		r.Values = append(r.Values, math.Float32frombits(binary.LittleEndian.Uint32(b)))
	}
	return nil
}

func writeFrame(w io.Writer, payload []byte) error {
	var header [8]byte
	binary.BigEndian.PutUint32(header[:], uint32(len(payload)))
	binary.BigEndian.PutUint32(header[4:], crc32.ChecksumIEEE(payload))
	if _, err := w.Write(header[:]); err != nil {
		return err
	}
	_, err := w.Write(payload)
	return err
}

func readFrame(r io.Reader) ([]byte, error) {
	var header [8]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return nil, err
	}
	payload := make([]byte, binary.BigEndian.Uint32(header[:]))
	if _, err := io.ReadFull(r, payload); err != nil {
		return nil, err
	}
	if crc32.ChecksumIEEE(payload) != binary.BigEndian.Uint32(header[4:]) {
		return nil, errors.New("bad checksum")
	}
	return payload, nil
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	sensors := []string{"boiler", "roof/north", "roof/south", "cellar", "greenhouse"}
	totals := map[string]float64{}
	clock, latest, size := int64(1_700_000_000_000), int64(0), 0
	for range work.Scaled(60) {
		var file bytes.Buffer
		var payload []byte
		w := bufio.NewWriter(&file)
		for range 10000 {
			clock += int64(work.Below(1000))
			reading := Reading{Time: clock, Sensor: sensors[work.Below(len(sensors))], Flags: uint16(work.Below(8))}
			for range 1 + work.Below(8) {
				reading.Values = append(reading.Values, float32(work.Below(400))/8)
			}
			payload = reading.AppendBinary(payload[:0])
			check(writeFrame(w, payload))
		}
		check(w.Flush())
		size += file.Len()

		var reading Reading
		for r := bufio.NewReader(&file); ; {
			payload, err := readFrame(r)
			if err == io.EOF {
				break
			}
			check(err)
			check(reading.UnmarshalBinary(payload))
			latest = max(latest, reading.Time)
			if reading.Flags&1 == 0 {
				totals[reading.Sensor] += float64(reading.Values[0])
			}
		}
	}
	fmt.Println(size, latest, totals)
}
