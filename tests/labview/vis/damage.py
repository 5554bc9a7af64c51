"""Ways to damage a VI, each with the rule that must notice. One gives False if the VI has nothing of its kind."""

import copy
import struct

import rules
from reader import IDENTITY, INDEX, LENGTH

DAMAGES = []


def breaks(rule):
    def register(damage):
        DAMAGES.append((damage, rule.__name__))
        return damage

    return register


def wires(vi, ends=lambda count: count == 2):
    usable = (wire for wire in vi.all("signal") if not wire.number("state") & rules.UNFINISHED)
    return [wire for wire in usable if ends(len(vi.ends(wire)))]


def set_table(candidates, table):
    for wire in candidates[:1]:
        wire.get("compressedWireTable").value = table
    return bool(candidates)


def remove(item):
    item.parent.children.remove(item)
    item.parent.attributes[LENGTH] -= 1


def flip(vi, block, place):
    data = vi.blocks[block] = bytearray(vi.blocks[block])
    data[place] ^= 1
    return True


@breaks(rules.wires_have_tables_that_fit_their_ends)
def no_wire_table(vi):
    return set_table(wires(vi), None)


@breaks(rules.wires_have_tables_that_fit_their_ends)
def wire_table_cut_short(vi):
    return set_table(wires(vi), b"\4\x08\0\0\x14")


@breaks(rules.wires_have_tables_that_fit_their_ends)
def straight_table_on_a_branch(vi):
    return set_table(wires(vi, lambda count: count > 2), b"\2\x08")


@breaks(rules.wires_have_tables_that_fit_their_ends)
def wire_that_ends_too_low(vi):
    measured = [wire for wire in wires(vi) if all(rules.middle(vi, end) is not None for end in vi.ends(wire))]
    return set_table(measured, b"\4\x08\0\0\x14\xff\x10\0")


@breaks(rules.a_terminal_is_on_one_wire)
def terminal_on_two_wires(vi):
    starts = [wire.get("termList").children[0] for wire in wires(vi)]
    for start in starts[1:2]:
        start.attributes[IDENTITY] = starts[0].identity
    return len(starts) > 1


@breaks(rules.every_argument_is_wired)
def argument_unwired(vi):
    by_terminal = vi.wires_by_terminal()
    for node in vi.all("extFunc"):
        for *_, left, right in vi.rows(node)[1:]:
            if attached := {by_terminal[side] for side in (left, right) if side in by_terminal}:
                for wire in attached:
                    remove(wire)
                    del vi.objects[vi.diagram][wire.identity]
                return True
    return False


@breaks(rules.a_node_agrees_with_its_prototype)
def row_missing_from_the_options(vi):
    for node in vi.all("extFunc")[:1]:
        remove(node.get("paramInfo").children[-1])
    return bool(vi.all("extFunc"))


@breaks(rules.a_node_is_linked_to_its_library)
def no_link_to_the_library(vi):
    if "LIbd" in vi.complaints or not any(link["ident"] == b"NEXF" for link in vi.links["LIbd"]):
        return False
    vi.links["LIbd"].clear()
    return any(not node.number("objFlags") & rules.PATH_ON_DIAGRAM for node in vi.all("extFunc"))


@breaks(rules.the_connector_pane_agrees_with_the_controls)
def connector_list_sized_by_its_entries(vi):
    entries = vi.all("conPane")[0].get("cons")
    slots, entries.attributes[LENGTH] = entries.attributes[LENGTH], len(entries.children)
    return slots != len(entries.children)


@breaks(rules.the_connector_pane_agrees_with_the_controls)
def connector_list_out_of_order(vi):
    entries = [entry for entry in vi.all("conPane")[0].get("cons").children if entry.get("ConnectionDCO")]
    for entry, (slot, _) in zip(entries, list(rules.connections(vi))):
        entry.attributes[INDEX] = slot
    vi.all("conPane")[0].get("cons").children = entries[::-1]
    return len(entries) > 1


@breaks(rules.the_password_block_has_the_right_hashes)
def salt_of_another_connector(vi):
    vi.connector_counts = (vi.connector_counts[0] + 1, *vi.connector_counts[1:])
    return rules.can_count(vi.connector)


@breaks(rules.the_password_block_has_the_right_hashes)
def properties_changed_afterwards(vi):
    return flip(vi, "LVSR", 7) and rules.can_count(vi.connector)


@breaks(rules.a_cluster_shows_its_members)
def cluster_moved_without_its_members(vi):
    clusters = rules.fitted_clusters(vi)
    for cluster in clusters[:1]:
        cluster.get("bounds").value = struct.pack(">4h", *(edge + 50 for edge in cluster.numbers("bounds")))
    return bool(clusters)


@breaks(rules.links_lead_to_objects)
def link_to_nothing(vi):
    for wire in vi.all("signal")[:1]:
        wire.get("termList").children[0].attributes[IDENTITY] = 2**30
    return bool(vi.all("signal"))


@breaks(rules.lists_and_types_are_in_range)
def type_table_too_short(vi):
    vi.types = vi.types[:1]
    return len(vi.all("fPDCO")) > 0


@breaks(rules.lists_and_types_are_in_range)
def list_of_the_wrong_length(vi):
    vi.diagram.get("root").get("nodeList").attributes[LENGTH] += 1
    return True


def damaged_copies(vi, skipped=()):
    """The name of each damage that applies, the rule that it breaks, and the copy."""
    for damage, rule in DAMAGES:
        if damage.__name__ not in skipped and damage(twin := copy.deepcopy(vi)):
            yield damage.__name__, rule, twin
