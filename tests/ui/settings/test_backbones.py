from assistant.models.added import Backbone, adapter_file, save_backbone
from assistant.userdata.preferences.store import stored_options


def test_an_added_model_can_be_chosen_once_it_has_formal(user):
    names = [f"gpt2-{digit * 16}" for digit in "123"]
    for name in names:
        save_backbone(Backbone(name, (), 1, {}, False, True, folder=f"/{name}/mine"))
    for name in names[:2]:
        adapter_file(name, "formal").touch()
    user.dialog.refresh()
    picker = user.dialog.general.model
    titles = [picker.itemText(index) for index in range(picker.count())]
    assert titles == ["Best", "Medium", "Quick", "mine (111111)", "mine (222222)"]
    user.reach(picker)
    user.press("End")
    assert stored_options(print).model == names[1]
