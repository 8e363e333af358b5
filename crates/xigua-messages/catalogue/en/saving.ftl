### Loading and saving: xigua::apply.

about-file = { $path }: { $cause }
cannot-read-file = cannot read { $path }: { $cause }
cannot-write-file = cannot write { $path }: { $cause }
cannot-write-output = cannot write the output: { $cause }
file-read-only = it is read-only
folder-absent = its folder does not exist
overwrites-input = writing { $output } would overwrite the input { $input }; choose another name
unknown-extension = the extension of { $path } picks the form of the file; use one of { $known }
no-probabilities = this tree predicts a number, so it has no probabilities; leave out { SETTING("probabilities") }
always-whole = this form always holds the whole tree
not-a-font = { $path } is not a font that can be read; give a .ttf, .otf or .ttc file
