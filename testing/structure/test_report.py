"""The plots and tables of `make bench` show what the benchmarks' files hold."""

import sys
from xml.etree import ElementTree

from build import SOURCE, InFolder, run

# The peers' best times for 4x4 in double are 0.1364, 0.1161 and 0.3704 ms.
TIMES = {"geqrf": 0.0682, "getrf": 0.2322, "potrf": 0.0926}


class Report(InFolder):
    def setUp(self):
        super().setUp()
        for routine, ms in TIMES.items():
            (self.folder / f"{routine}.csv").write_text(
                "routine,precision,m,n,batch,figure,value\n"
                f"{routine},d,4,4,1000000,ms,{ms}\n{routine},d,4,4,1000000,Tflop/s,2\n"
            )
        (self.folder / "cliffs.csv").write_text(
            "routine,precision,n,ld,batch,ms,gflops,ratio\n"
            "geqrf,d,2,2,9,1,4000,1\ngeqrf,d,2,3,9,1,1000,1\ngeqrf,d,4,4,9,1,2000,1\n"
        )
        run(sys.executable, "-B", SOURCE / "testing/bench/report.py", self.folder, "--card", "X")

    def test_the_tables_give_each_speed_up_and_the_losing_ones_too(self):
        tables = (self.folder / "tables.md").read_text(encoding="utf-8")
        self.assertIn("| 1,000,000 | 0.0682 | 0.324 | 0.136 | 0.0853 | 2.00 |", tables)
        self.assertIn("| 1,000,000 | 0.232 | 0.164 | 0.116 | 0.0853 | 0.50 |", tables)

    def test_a_plot_is_xml_with_the_mean_in_its_title(self):
        words = "".join(ElementTree.parse(self.folder / "potrf.svg").getroot().itertext())
        self.assertIn("potrf on X: 4.00 times", words)

    def test_an_order_shows_its_slower_leading_dimension(self):
        line = ElementTree.parse(self.folder / "orders.svg").find("{*}polyline")
        heights = [float(point.split(",")[1]) for point in line.get("points").split()]
        self.assertEqual(heights[0] - heights[1], 110)  # Half of a panel.
