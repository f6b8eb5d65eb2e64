"""Reducing a matrix with the mouse. The places are those of the window as it opens."""

FIRST_ROW_NAME = (972, 97)
LAST_ROW_FIRST_ENTRY = (1034, 181)
TAKE_ONE_BACK = (998, 218)
TYPED_OPERATION = (1100, 250)
# From the click that opens a menu.
FIRST_ITEM = (60, 22)

MATRIX = "A = [[0, 2, 4, 2], [3, 3, 5, 1], [2, 1, 1, 3]]\n"


def choose_first(window, cell):
    window.click(cell)
    window.working()
    window.click((cell[0] + FIRST_ITEM[0], cell[1] + FIRST_ITEM[1]))


def test_each_chosen_operation_is_written_into_the_line(launch):
    with launch.scene(f"{MATRIX}R = row_ops(A) {{color: red}} # mine\n") as window:
        window.wait_for_working("after 0 row operations")
        choose_first(window, FIRST_ROW_NAME)
        window.wait_for_working("R₁ ↔ R₂")
        choose_first(window, LAST_ROW_FIRST_ENTRY)
        window.wait_for_working("[0, −1, −7/3, 7/3]")
        assert window.text() == MATRIX + 'R = row_ops(A, "R1 <-> R2", "R3 <- R3 - (2/3)R1") {color: red} # mine\n'
        window.click(TAKE_ONE_BACK)
        window.wait_for_working("after 1 row operation")
        window.click(TYPED_OPERATION)
        window.type("R2/2")
        window.press("Return", "Escape")
        assert 'row_ops(A, "R1 <-> R2", "R2/2") {' in window.text()


def test_an_automatic_reduction_is_taken_over_from_where_it_stands(launch):
    with launch.scene("row_reduce([[0, 2, 4, 2], [3, 0, 0, 1], [0, 0, 0, 0]])\n") as window:
        window.wait_for_working("after 3 row operations")
        window.click(TAKE_ONE_BACK)
        window.wait_for_working("after 2 row operations")
        assert window.text().endswith(']], "R1 <-> R2", "R2 <- (1/2)R2")\n')
        assert window.text().startswith("row_ops(")
