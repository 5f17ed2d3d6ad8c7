"""The text of the stored corpus."""

PRINTER = """Printer guide

Open the dialog box. The dialog box shows the print queue. Close the dialog box when you are done.
The print queue holds each print job. A print job waits in the print queue until the toner is warm.

Replace the toner cartridge when the status light blinks. Shake the toner cartridge gently.
The old toner cartridge goes in the café's bin. Cancel a print job with the red button.

The printer has two CPUs. Each CPU has a heat sink, and the heat-sink must stay clean. The CPUs
call the printer APIs. Use the printer API to empty the paper tray. The paper tray is grey.
"""
NETWORK = """Network guide

The Domain Name System (DNS) finds the print server. The print server needs a network cable.
Plug the network cable into the network switch. The network switch must have a free port.

Log in to the print server. The file system keeps each print job. Check the file system daily.
A full file system stops the print server. Restart the print server with the power button.
"""
REVISED = NETWORK + "\nThe access point replaces the network cable. Put the access point high.\n"
LATE = "The safety valve opens under pressure. Test the safety valve once a year.\n"
# What the corpus ends up holding. The first two are one text.
STORED = {"printer.txt": PRINTER, "copy.txt": PRINTER, "network.txt": REVISED, "late.txt": LATE}
