// Files and folders, inside a temporary folder.
package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func main() {
	dir := must(os.MkdirTemp("", "files"))
	defer os.RemoveAll(dir)
	must(0, os.Chdir(dir))

	f := must(os.Create("café.txt"))
	fmt.Fprint(f, "hello, world")
	f.Seek(-5, io.SeekEnd)
	f.WriteString("there")
	f.WriteAt([]byte("J"), 0)
	fmt.Println(f.Seek(0, io.SeekCurrent))
	fmt.Println(f.Close(), f.Close())

	f = must(os.OpenFile("café.txt", os.O_APPEND|os.O_RDWR, 0))
	f.Seek(0, io.SeekStart)
	f.WriteString("!")
	fmt.Println(f.Seek(0, io.SeekCurrent))
	f.Close()
	fmt.Printf("%s\n", must(os.ReadFile("café.txt")))

	must(0, os.MkdirAll("a/b", 0o755))
	must(0, os.Symlink("../café.txt", "a/link"))
	must(0, os.Chtimes("café.txt", time.Time{}, time.Unix(1e9, 5e8)))
	info := must(os.Stat("a/link"))
	fmt.Println(info.Size(), info.ModTime().UTC(), must(os.Readlink("a/link")))
	fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		fmt.Println(path, entry.Type(), err)
		return nil
	})

	_, err := os.Open("missing")
	fmt.Println(err, errors.Is(err, fs.ErrNotExist))
	fmt.Println(os.Mkdir("a", 0o755))
	fmt.Println(os.Remove("a"))
	_, err = os.ReadFile("a")
	fmt.Println(err)
}
