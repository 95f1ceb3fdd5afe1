"""Every argument of every entry point, made illegal in turn."""

import re
import unittest

from calls import COUNT, OPTIONS, SIZE, element_of, integers, number_format
from catalogue import call_of
from desk import Desk
from library import CONSTANTS, FUNCTIONS, complaints, place

ORDER = 4

# The arguments that have no illegal value, as ROUTINE:PARAMETER.
ALWAYS_LEGAL = re.compile(
    r"""
    # Scalars, offsets, results that may be left out, and the place of the call.
      \w+:(alpha|beta|values|offdiag|eps|vl|info|mout|func|file|line)
    | \w+laset\w*:diag | \w+_strided:stride\w+ | \w+_pointer:(?!output_array|batchCount)\w+
    | \w+(_nb|_getworksize|_version|_strerror|_xerbla|_numthreads|_is_devptr|_destroy\w*):\w+
    | magma_(uplo_const|free\w*|malloc\w*|memset\w*):(lapack_char|value|count|bytes)
    | magma_free\w*:ptr | \w+_from_\w+:(stream|cu\w+|hip\w+) | \w+_expert_vbatched:dtol_array
    # Only batched routines and the getters refuse the default stream.
    | (?!\w+batched|magma_queue_get)\w+:queue
    # As in BLAS, routines on vectors alone take any length, and any increment for what they read.
    | \w+(axpy|copy|scal|swap|dot[uc]?|nrm2|amax):n(?<!laswp:n)
    | \w+(axpy|copy|scal|nrm2|amax):incx | \w+dot[uc]?:inc[xy]
    # What the interface has and Tephra does not use.
    | \w+:(ngpu|dT|nb|wA|ldwa|work|hwork|dwork|rwork|iwork|host_work|device_work|kl|ku)
    | \w+lan[gh]e:lwork | \w+_precondsetup:b
    | \w+_max_nocheck\w*:((max_)?minmn|max_mxn|recnb|pivinfo_array)
    """,
    re.VERBOSE,
)


def changed(struct, **members):
    copy = type(struct).from_buffer_copy(struct)
    for name, value in members.items():
        setattr(copy, name, value)
    return copy


def illegal_arrays(call, name):
    yield None
    if "vbatched" in call.name and "nocheck" not in call.name:
        if SIZE.fullmatch(name) or name.startswith(("ld", "inc")):
            last = -1 if SIZE.fullmatch(name) else ORDER - 1 if name.startswith("ld") else 0
            good = 1 if name.startswith("inc") else ORDER
            yield call.device.add(integers([good] * (COUNT - 1) + [last]))
    elif name == "ipiv" and re.search("getr[si]_gpu", call.name):
        for last in (0, ORDER + 1):
            yield call.host.add(integers([ORDER] * (ORDER - 1) + [last]))


def illegal_values(call, parameter):  # noqa: PLR0911 - one for each kind of parameter.
    """Values of which each is wrong by itself, if any is."""
    name, element = parameter.name, element_of(parameter.type)
    legal = call.arguments[name]
    if place(call.name, parameter) is not None:
        return list(illegal_arrays(call, name))
    if "*" in parameter.type or name in ("queue", "event"):
        return [None]
    if element.endswith(("Handle_t", "Stream_t")):  # No library can tell a false one.
        return [None]
    if element.endswith("_matrix"):
        faults = {"storage_type": 0, "memory_location": 1, "num_rows": -1, "val": None}
        return [changed(legal, **{member: value}) for member, value in faults.items()]
    if number_format(element):
        return [type(legal)(float("nan"))]
    for applies, values in [
        (element in OPTIONS, [0, 1000]),
        (element == "char", [b"?"]),
        (name.startswith("ld"), [ORDER - 1, -1]),
        (name.startswith("inc"), [0]),
        (name in ("elemSize", "k1", "il") or name.startswith("stride"), [0]),
        (name in ("iu", "itype", "dev", "device"), [-1, 1000]),
        (name.endswith("work"), [-2]),
        (element == "size_t", [0]),
    ]:
        if applies:
            return values
    return [-1]


def trials(name, desk):
    """A legal call, the position and name of one of its parameters, and a value for that."""
    for position, parameter in enumerate(FUNCTIONS[name].parameters, start=1):
        interval = {"range": CONSTANTS["MagmaRangeV"]} if parameter.name == "vu" else {}
        call = call_of(name, desk, ORDER, **interval)
        for value in illegal_values(call, parameter):
            yield call, position, parameter.name, value


class Arguments(unittest.TestCase):
    def setUp(self):
        self.desk = Desk(size=1 << 16)
        self.addCleanup(self.desk.__exit__)

    def test_each_illegal_one_is_named_and_nothing_is_touched(self):
        refused = 0
        for name in FUNCTIONS:
            for call, position, parameter, value in trials(name, self.desk):
                if ALWAYS_LEGAL.fullmatch(f"{name}:{parameter}"):
                    continue
                refused += 1
                with self.subTest(routine=name, parameter=parameter, value=value):
                    call.prepare()
                    before = call.finish()
                    status = call.start(**{parameter: value})
                    after, said = call.finish(), complaints.read()
                    expected = f"{name}: argument {position} ({parameter}) has an illegal value\n"
                    self.assertEqual(said, expected)
                    self.assertIn(status, (-position, None))
                    self.assertTrue(after == before, "data has changed")
        self.assertGreater(refused, 4000)

    def test_the_others_take_any_value(self):
        for name in FUNCTIONS:
            for call, _, parameter, value in trials(name, self.desk):
                if ALWAYS_LEGAL.fullmatch(f"{name}:{parameter}") and name != "magma_xerbla":
                    with self.subTest(routine=name, parameter=parameter, value=value):
                        status, _ = call.run(**{parameter: value})
                        self.assertEqual(complaints.read(), "")
                        self.assertIn(status, (0, None))
