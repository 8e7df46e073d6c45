from stylo_tf.anonymization import audit


def test_audit_finds_what_a_hand_edit_broke():
    original = "Анна не купила 3 новые книги у соседа.\n\nОна читала «Войну и мир», а я ждал новую книгу."
    broken = "Ольга купила 4 новые книги у соседом. Она читала «Войну», а я я ждал новую журналл и новую дом."
    report = audit(original, broken, keep=["книга"], language="ru")
    assert all(check.differences for check in (*report.sound, *report.sensible))
    assert any("Изменено или потеряно" in warning for warning in report.warnings)


def test_initials_are_names_and_their_full_stops_are_not():
    report = audit("Это писал А. Иванов, и он прав.", "Это писал А. Иванов. Он прав.")
    assert [(check.before, check.differences) for check in report.sound if check.name == "names"] == [(2, ())]
