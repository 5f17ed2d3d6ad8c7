from compdb.cli.framework import group

app = group("")
