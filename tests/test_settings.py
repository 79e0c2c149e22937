import pytest

from xiaoda.errors import XiaodaError
from xiaoda.settings import Settings


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "settings.yml").write_text(text, encoding="gbk")
        return Settings.read(tmp_path / "settings.yml")

    return read


def test_values_stay_as_they_were_typed(read):
    settings = read("shop_name: 老街茶行\nshop_phone: 01012345670\nworking_hours: 9：00～18：00\n")
    assert settings.fill("{shop_name} {shop_phone} {working_hours} {other}") == (
        "老街茶行 01012345670 9:00-18:00 {other}"
    )


def test_the_environment_overrides_the_file(read, monkeypatch):
    monkeypatch.setenv("XIAODA_SHOP_NAME", "新店")
    monkeypatch.setenv("XIAODA_BACKUP_SCRIPT", "none of ours")
    assert read("shop_name: 旧店").shop_name == "新店"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("shop_nmae: 小店", "unknown key 'shop_nmae'. Did you mean 'shop_name'"),
        ("time_zone: Beijing", "time_zone: 'Beijing' is not a time zone"),
        ("working_hours: 全天", "working_hours: '全天' is not a range"),
        ("shop_name：小店", "must hold lines of the form"),
    ],
)
def test_a_mistake_is_an_error_that_names_the_file(read, text, cause):
    with pytest.raises(XiaodaError, match=f"settings.yml: {cause}"):
        read(text)


def test_a_mistyped_variable_is_an_error(read, monkeypatch):
    monkeypatch.setenv("XIAODA_SHOP_PHNOE", "1")
    with pytest.raises(XiaodaError, match="Did you mean XIAODA_SHOP_PHONE"):
        read("")
