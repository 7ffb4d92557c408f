import ifaddr
import pytest

from scorekeeper.errors import Refused
from scorekeeper.hosting.server import address
from scorekeeper.hosting.server.run import serve


def have_adapters(monkeypatch, *ips):
    adapters = [ifaddr.Adapter("", "", [ifaddr.IP(ip, 24, "")]) for ip in ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_likeliest_wifi_address_comes_first(monkeypatch):
    have_adapters(monkeypatch, "127.0.0.1", "172.17.0.1", ("::1", 0, 0), "10.8.0.2", "192.168.1.7")
    assert address.lan_addresses() == ["192.168.1.7", "10.8.0.2", "172.17.0.1"]


def test_a_public_address_is_never_chosen_unasked(monkeypatch, tmp_path):
    have_adapters(monkeypatch, "127.0.0.1", "203.0.113.9")
    with pytest.raises(Refused, match="not on a home network"):
        serve(tmp_path, lan="")


def test_another_port_is_taken_when_the_usual_one_is_busy(monkeypatch):
    with address.listen(address.LOOPBACK, 0) as busy:
        monkeypatch.setattr(address, "USUAL_PORT", busy.getsockname()[1])
        with address.listen(address.LOOPBACK, None) as other:
            assert other.getsockname() != busy.getsockname()
